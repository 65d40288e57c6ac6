// Folds each warp with the function that is made for it.
// expect: passed
__global__ void hottest(const int *in, int *out, int n)
{
    __shared__ int part[2];
    int t = threadIdx.x, best = -1000;
    for (int i = blockIdx.x * 64 + t; i < n; i += 128) best = max(best, in[i]);
    best = __reduce_max_sync(~0u, best);
    if (t % 32 == 0) part[t / 32] = best;
    __syncthreads();
    if (t == 0) atomicMax(out, max(part[0], part[1]));
}
