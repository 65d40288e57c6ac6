local code = cuda "__global__ void fill(int *out, int n) { out[threadIdx.x] = n; }"
local function run(gpu)
  gpu:launch(code.fill, { block = 32 }, gpu:alloc("float", 32), 1) -- error: a buffer of float
end
return lesson { title = "T", step {
  title = "S",
  run = run,
} }
