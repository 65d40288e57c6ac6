// Counts in `out` through atomics.
// expect: partial, loses 4
__global__ void tally(int *out, const int *votes, int n, int voters)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    for (int p = 0; p < 6; p++) atomicExch(&out[p * n + i], 0);
    for (int v = 0; v < voters; v++) atomicAdd(&out[votes[v * n + i] * n + i], 1);
}
