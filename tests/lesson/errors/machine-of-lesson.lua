local code = cuda "__global__ void go(int *a) { a[threadIdx.x] = 1; }"
local function run(gpu, _, answer)
  gpu:launch((answer or code).go, { block = 32 }, gpu:alloc("int", 32))
end
local small = { base = "classroom", smz = 1 } -- error: did you mean 'sms'
return lesson { title = "T", machine = small,
  step { title = "S", run = run },
}
