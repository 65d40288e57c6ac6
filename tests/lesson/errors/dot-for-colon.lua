local code = cuda "__global__ void fill(int *out, int n) { out[threadIdx.x] = n; }"
local function run(gpu)
  gpu.launch(code.fill, { block = 32 }) -- error: with a colon
end
return lesson { title = "T", step {
  title = "S",
  run = run,
} }
