// Sixteen threads each read all digits.
// expect: partial, loses 3
__global__ void histogram(int *bins, const int *digits, int n)
{
    __shared__ int mine[16];
    int t = threadIdx.x;
    if (blockIdx.x > 0 || t >= 16) return;
    mine[t] = 0;
    for (int i = 0; i < n; i++) mine[t] += digits[i] == t;
    bins[t] += mine[t];
}
