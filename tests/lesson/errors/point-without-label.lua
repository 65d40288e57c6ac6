local code = cuda '__global__ void go(int *a) { *a = 1; }'
local function run(gpu) gpu:launch(code.go, { block = 1 }, gpu:alloc("int", 1)) end
return lesson {
  title = "T",
  step { title = "S", run = run, point = { lane = 0 } }, -- error: needs a field 'label'
}
