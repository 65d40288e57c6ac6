// One thread does everything.
// expect: partial, loses 3 4 5
__global__ void hottest(const int *in, int *out, int n)
{
    if (blockIdx.x + threadIdx.x > 0) return;
    int best = -1000;
    for (int i = 0; i < n; i++) best = max(best, in[i]);
    *out = best;
}
