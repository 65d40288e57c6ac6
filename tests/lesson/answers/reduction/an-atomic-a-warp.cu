// The warps do not agree first.
// expect: partial, loses 3
__global__ void hottest(const int *in, int *out, int n)
{
    int t = threadIdx.x, best = -1000;
    for (int i = blockIdx.x * 64 + t; i < n; i += 128) best = max(best, in[i]);
    for (int s = 16; s > 0; s /= 2) best = max(best, __shfl_xor_sync(~0u, best, s));
    if (t % 32 == 0) atomicMax(out, best);
}
