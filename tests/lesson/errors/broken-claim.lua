local code = cuda "__global__ void fill(int *out, int n) { out[threadIdx.x] = n; }"
local function run(gpu)
  gpu:launch(code.fill, { block = 32 }, gpu:alloc("int", 32), 1)
end
return lesson { title = "T", step {
  title = "S",
  run = run,
  claim("it is free", function(r) return r.cycles == 0 end), -- error: does not hold: it is free
} }
