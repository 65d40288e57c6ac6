local code = cuda [[
__global__ void go(int *out)
{
    out[threadIdx.x + 1] = 1; // error: 31
}
]]
local function run(gpu)
  gpu:launch(code.go, { block = 32 }, gpu:alloc("int", 32))
end
return lesson { title = "T", step { title = "S", run = run } }
