local code = cuda [[
#include "../../../src/base/common.h" // error: folder
]]
local function run(gpu)
  gpu:launch(code.go, { block = 32 }, gpu:alloc("int", 32))
end
return lesson { title = "T", step { title = "S", run = run } }
