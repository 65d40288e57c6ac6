// One warp does everything, and needs no atomic.
// expect: partial, loses 3
__global__ void hottest(const int *in, int *out, int n)
{
    if (blockIdx.x > 0 || threadIdx.x >= 32) return;
    int best = -1000;
    for (int i = threadIdx.x; i < n; i += 32) best = max(best, in[i]);
    for (int s = 16; s > 0; s /= 2) best = max(best, __shfl_xor_sync(~0u, best, s));
    if (threadIdx.x == 0) *out = best;
}
