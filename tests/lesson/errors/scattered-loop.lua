local code = cuda [[
__global__ void go(int *a)
{
    for (int i = 0; a[0] == 0; i++) a[1 + threadIdx.x * 8] += a[threadIdx.x * 16] + i;
}
]]
local function run(gpu)
  gpu:launch(code.go, { block = 256 }, gpu:alloc("int", 4096))
end
return lesson { title = "T", step { title = "S", run = run, optimise = true } } -- error: move too much data
