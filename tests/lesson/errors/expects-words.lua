local code = cuda "__global__ void go(int *a) { a[threadIdx.x] = 1; }"
local function run(gpu, _, answer)
  gpu:launch((answer or code).go, { block = 32 }, gpu:alloc("int", 32))
end
return lesson { title = "T", challenge { title = "S", run = run, starter = code, solution = code,
  expect = function() return { a = { "one" } } end, -- error: what is expected of a[0] must be a number
} }
