// One thread looks through what the 64 have found.
// expect: passed
__global__ void hottest(const int *in, int *out, int n)
{
    __shared__ int all[64];
    int t = threadIdx.x, best = -1000;
    for (int i = blockIdx.x * 64 + t; i < n; i += 128) best = max(best, in[i]);
    all[t] = best;
    __syncthreads();
    if (t > 0) return;
    for (int k = 1; k < 64; k++) best = max(best, all[k]);
    atomicMax(out, best);
}
