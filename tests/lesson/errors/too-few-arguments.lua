local code = cuda "__global__ void fill(int *out, int n) { out[threadIdx.x] = n; }"
local function run(gpu)
  gpu:launch(code.fill, { block = 32 }, 1) -- error: takes 2 arguments, but is given 1
end
return lesson { title = "T", step {
  title = "S",
  run = run,
} }
