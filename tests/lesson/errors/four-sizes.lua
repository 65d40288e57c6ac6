local code = cuda '__global__ void go(int *a) { *a = 1; }'
local function run(gpu) gpu:launch(code.go, { block = { 1, 2, 3, 4 } }) end -- error: 1 to 3 sizes
return lesson {
  title = "T",
  step { title = "S", run = run },
}
