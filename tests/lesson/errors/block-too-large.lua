local code = cuda "__global__ void fill(int *out, int n) { out[threadIdx.x] = n; }"
local function run(gpu)
  gpu:launch(code.fill, { block = 1025 }, gpu:alloc("int", 2000), 1) -- error: cudaErrorInvalid
end
return lesson { title = "T", step {
  title = "S",
  run = run,
} }
