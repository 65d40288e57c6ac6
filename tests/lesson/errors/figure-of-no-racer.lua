local code = cuda "__global__ void go(int *a) { a[threadIdx.x] = 1; }"
local function run(gpu, _, answer)
  gpu:launch((answer or code).go, { block = 32 }, gpu:alloc("int", 32))
end
return lesson { title = "T", compare { title = "S", run = run, a = { label = "A" }, b = { label = "B" },
  text = "{cycles}", -- error: write a.cycles or b.cycles
} }
