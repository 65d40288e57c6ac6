// The second warp hands its values to the first.
// expect: passed
__global__ void hottest(const int *in, int *out, int n)
{
    __shared__ int upper[32];
    int t = threadIdx.x, best = -1000;
    for (int i = blockIdx.x * 64 + t; i < n; i += 128) best = max(best, in[i]);
    if (t >= 32) upper[t - 32] = best;
    __syncthreads();
    if (t >= 32) return;
    best = max(best, upper[t]);
    for (int s = 16; s > 0; s /= 2) best = max(best, __shfl_xor_sync(~0u, best, s));
    if (t == 0) atomicMax(out, best);
}
