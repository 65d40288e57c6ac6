local code = cuda [[
__global__ void go(int *out)
{
    __shared__ int tile[128];
    tile[threadIdx.x * 4] = 1;
    out[threadIdx.x] = tile[0];
}
]]

local function run(gpu)
  local out = gpu:alloc("int", 32)
  gpu:launch(code.go, { block = 32 }, out)
end

return lesson {
  title = "Points",
  step {
    title = "A bank",
    run = run,
    show = { "source", "banks" },
    point = { line = "out[", label = "the store" },
    pause { at = "conflict", text = "Queue.", point = { bank = 0, label = "four lanes, one bank" } },
    after = "Over.",
  },
  step {
    title = "A cell",
    run = run,
    show = { "arrays" },
    ask = "How many?",
    answer = 32,
    point = { array = "out", cell = 20, label = "one of {lanes}" },
    values = function() return { lanes = 32 } end,
    why = "One each.",
  },
}
