-- A warpstep lesson. Two dashes start a comment, and [[ ]] holds text of several lines.
-- `warpstep THIS.lua` shows each change when you save; `warpstep check THIS.lua` tests it all.

-- Real CUDA C. Every picture and every number below comes from running it.
local code = cuda [[
__global__ void pick(float *out, const float *in, int stride)
{
    int i = threadIdx.x;
    out[i] = in[i * stride];
}
]]

-- What main() would do: make arrays and launch. `knobs` holds each knob's present value.
local function pick(gpu, knobs)
  local input = gpu:alloc("float", 1024, function(i) return i end)
  local output = gpu:alloc("float", 32)
  gpu:launch(code.pick, { grid = 1, block = 32 }, output, input, knobs.stride)
end

return lesson {
  title = "My lesson",

  step {
    title = "Watch a load",
    run = pick,
    knobs = { stride = { 1, 2, 8 } }, -- The student turns it with k.
    show = { "source", "sectors" }, -- Or "lanes", "banks", "memory", "scheduler", "arrays"...
    text = "With stride {stride}, this load fetches {global_load_sectors} sectors.",
    pause { at = "global_load", text = "Here it is. Which bytes does nobody use?" },
    notes = "Only the speaker sees this.",
  },

  predict {
    title = "Your turn",
    run = pick,
    knobs = { stride = 4 },
    show = { "source", "sectors" },
    ask = "How many sectors does stride 4 need?",
    answer = "global_load_sectors",
    why = "Two lanes share each sector, so 32 lanes need {global_load_sectors}.",
  },

  compare {
    title = "A race",
    a = { label = "stride 32", run = pick, knobs = { stride = 32 } },
    b = { label = "stride 1", run = pick, knobs = { stride = 1 } },
    show = { "memory" },
    text = "Both read 32 floats. Press Space to start them.",
    after = "A took {a.cycles} cycles and B {b.cycles}.",
    -- `warpstep check` fails if this ever stops being true.
    claim("B is faster", function(r) return r.speedup > 1 end),
  },
}
