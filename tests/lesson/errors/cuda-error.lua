local code = cuda [[
__global__ void go(int *out)
{
    out[i] = 1; // error: 'i' is not declared
}
]]
local function run(gpu)
  gpu:launch(code.go, { block = 32 }, gpu:alloc("int", 32))
end
return lesson { title = "T", step { title = "S", run = run } }
