local KERNEL = [[
__global__ void count(float *out)
{
    __shared__ float tile[1024];
    int i = threadIdx.x * STRIDE;
    tile[i] = threadIdx.x;
    out[threadIdx.x] = tile[i];
}
]]

local solution = cuda("#define STRIDE 1\n" .. KERNEL)

return lesson {
  title = "Task",

  challenge {
    title = "Fix it",
    starter = cuda("#define STRIDE 32\n" .. KERNEL),
    solution = solution,
    run = function(gpu, _, code)
      gpu:launch(code.count, { block = 32 }, gpu:alloc("float", 32))
    end,
    expect = function() return { out = function(i) return i end } end,
    show = { "source", "banks" },
    text = "Get rid of the conflicts.",
    hints = { "Look at the stride.", "Make it odd." },
    why = "Odd strides are free.",
    goal {
      text = "No conflicts",
      holds = function(r) return r.shared_bank_conflicts == 0 end,
      feedback = "{shared_bank_conflicts} are left.",
    },
  },

  predict {
    title = "Guess",
    run = function(gpu)
      gpu:launch(solution.count, { block = 32 }, gpu:alloc("float", 32))
    end,
    ask = "How many threads?",
    answer = "threads",
    why = "One warp.",
  },
}
