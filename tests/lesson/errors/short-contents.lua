local code = cuda '__global__ void go(int *a) { *a = 1; }'
local function run(gpu) gpu:alloc("int", 8, { 1, 2 }) end -- error: its list of contents has 2
return lesson {
  title = "T",
  step { title = "S", run = run },
}
