local code = cuda [[
__global__ void go(int *out)
{
    out[out[0]] = 1; // error: ends the Lua string
}
]]
local function run(gpu)
  gpu:launch(code.go, { block = 32 }, gpu:alloc("int", 32))
end
return lesson { title = "T", step { title = "S", run = run } }
