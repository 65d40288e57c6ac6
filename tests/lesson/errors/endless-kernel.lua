local code = cuda [[
__global__ void go(int *out)
{
    while (out[0] == 0) out[1]++; // error: thread
}
]]
local function run(gpu)
  gpu:launch(code.go, { block = 32 }, gpu:alloc("int", 32))
end
return lesson { title = "T", step { title = "S", run = run } }
