local code = cuda "__global__ void fill(int *out, int n) { out[threadIdx.x] = n; }"
local function run(gpu)
  gpu:launch(code.fill, { block = 32 }, gpu:alloc("int", 32), 1)
end
return lesson { title = "T", step {
  title = "S",
  run = run,
  machine = { base = "classroom", warp_sise = 8 }, -- error: did you mean 'warp_size'?
} }
