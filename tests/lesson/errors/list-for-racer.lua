local code = cuda "__global__ void go(int *a) { a[threadIdx.x] = 1; }"
local function run(gpu, _, answer)
  gpu:launch((answer or code).go, { block = 32 }, gpu:alloc("int", 32))
end
return lesson { title = "T", compare { title = "S", run = run, b = { label = "B" },
  a = { label = "A", knobs = { n = { 1, 2 } } }, -- error: takes one value
} }
