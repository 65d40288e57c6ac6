// One thread counts everything.
// expect: partial, loses 3
__global__ void histogram(int *bins, const int *digits, int n)
{
    __shared__ int mine[16];
    if (blockIdx.x + threadIdx.x > 0) return;
    for (int d = 0; d < 16; d++) mine[d] = 0;
    for (int i = 0; i < n; i++) mine[digits[i]]++;
    for (int d = 0; d < 16; d++) bins[d] += mine[d];
}
