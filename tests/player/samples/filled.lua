local code = cuda [[
__device__ void fill(int *tile)
{
    for (int i = threadIdx.x; i < 128; i += 32)
        tile[i] = 100 + i;
    __syncthreads();
}

__global__ void strided(int *out)
{
    __shared__ int tile[128];
    fill(tile);
    int x = tile[threadIdx.x * 4];
    out[threadIdx.x] = x;
}
]]

return lesson {
  title = "Filled",

  step {
    title = "After the barrier",
    run = function(gpu) gpu:launch(code.strided, { block = 32 }, gpu:alloc("int", 32)) end,
    start_at = "barrier",
    show = { "source", "banks", "counters", "variables" },
    text = "Opening words.",
    pause { at = "pass", text = "The first pass." },
  },
}
