local code = cuda [[
__constant__ int factor[1];
__global__ void scale(int *a, int n) { if (threadIdx.x < n) a[threadIdx.x * STRIDE] *= factor[0]; }
]]

local function run(gpu, knobs)
  local variant = code:with { STRIDE = knobs.stride }
  local a = gpu:alloc("int", 256):named "a"
  gpu:symbol(variant.factor, "int", { 3 })
  gpu:copy(a, gpu:pinned("int", 256, function(i) return i end), { stream = 1 })
  gpu:start_here()
  gpu:launch(variant.scale, { grid = 1, block = { 32, 1 } }, a:at(0), 32)
  gpu:copy(gpu:host("int", 256), a)
end

return lesson {
  api = 1,
  title = "Version 1",
  summary = "Uses the API as it was first released.",
  needs = { "first-kernel" },
  machine = { base = "classroom", sms = 1 },
  step {
    title = "Step",
    run = run,
    knobs = { stride = { 1, 8 } },
    optimise = true,
    introductory = true,
    show = { "source", "sectors" },
    more = { "arrays" },
    highlight = { lanes = { 1 }, lines = { "scale" } },
    values = function(r) return { second = r.arrays.a[r.stride] } end,
    text = "{second} {global_load_sectors|sector|sectors} {copied_bytes:bytes} {microseconds:time}",
    pause { at = "global_load", nth = 1, plus = 1, text = "{launches.1.registers} {machine.dram.latency:0}" },
    claim("it scales", function(r) return r.second == 3 * r.stride and r.inputs.a[1] == 0 end),
    claim("it counts", function(r) return r:line(2).global_load_sectors == 4 * r.stride end),
  },
  predict { title = "Predict", run = run, knobs = { stride = 2 }, ask = "?", answer = "cycles", why = "." },
  compare {
    title = "Compare",
    a = { label = "A", run = run, knobs = { stride = 8 } },
    b = { label = "B", run = run, knobs = { stride = 1 } },
    ask = "?",
    choices = { "A", "B" },
    answer = 2,
    after = "{speedup:2} {a.cycles}",
  },
  step {
    title = "Figure",
    figure = function()
      local cycles = measure { run = run, knobs = { stride = 4 } }.cycles
      local real = recorded("latency", { what = "fp32_add" })[1].cycles
      return bars { title = format("{n}", { n = 1 }), columns = { "x", "y" }, { "ours", cycles }, { "real", real } }
    end,
  },
  step { title = "Drawing", draw = function(canvas) canvas:text(0, 0, "x", "good") end },
  challenge {
    title = "Challenge",
    starter = cuda "__global__ void set(int *a) {}",
    solution = cuda_file "answer.cu",
    cases = { { n = 4 } },
    run = function(gpu, case, answer) gpu:launch(answer.set, { block = case.n }, gpu:alloc("int", 4):named "a") end,
    expect = function() return { a = { 1, 1, 1, 1 } } end,
    goal { text = "Goal", holds = function(r) return r.global_store_requests == 1 end, points = 2 },
    hints = { "Hint" },
  },
}
