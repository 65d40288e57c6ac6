-- The same number of cycles, on clocks of different rates.
local code = cuda "__global__ void fill(int *a) { a[threadIdx.x] = 1; }"

return lesson {
  title = "Two clocks",
  compare {
    title = "A race",
    run = function(gpu)
      gpu:launch(code.fill, { block = 256 }, gpu:alloc("int", 256))
    end,
    a = { label = "slow", machine = { base = "classroom", clock_mhz = 500 } },
    b = { label = "fast", machine = { base = "classroom", clock_mhz = 2000 } },
    show = { "progress" },
  },
}
