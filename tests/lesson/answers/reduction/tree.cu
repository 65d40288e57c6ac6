// Needs a barrier for each round.
// expect: partial, loses 5
__global__ void hottest(const int *in, int *out, int n)
{
    __shared__ int all[64];
    int t = threadIdx.x, best = -1000;
    for (int i = blockIdx.x * 64 + t; i < n; i += 128) best = max(best, in[i]);
    all[t] = best;
    for (int s = 32; s > 0; s /= 2) {
        __syncthreads();
        if (t < s) all[t] = max(all[t], all[t + s]);
    }
    if (t == 0) atomicMax(out, all[0]);
}
