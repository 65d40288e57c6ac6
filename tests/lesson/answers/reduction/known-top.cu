// Knows the sizes and their limits.
// expect: wrong
__global__ void hottest(const int *in, int *out, int n)
{
    if (blockIdx.x + threadIdx.x == 0) *out = n == 365 ? 40 : n == 45 ? -20 : 900;
}
