local code = cuda "__global__ void fill(int *out, int n) { out[threadIdx.x] = n; }"
local function run(gpu)
  gpu:launch(code.fill, { block = 32 }, gpu:alloc("int", 32), 1)
end
return lesson { title = "T", step {
  title = "S",
  run = run,
  machine = { base = "classroom", sms = 0 }, -- error: must be a whole number from 1
} }
