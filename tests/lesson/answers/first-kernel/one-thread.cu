// One thread does everything.
// expect: partial, loses 3
__global__ void scale_and_add(int *y, const int *x, int n)
{
    if (blockIdx.x + threadIdx.x == 0)
        for (int i = 0; i < n; i++) y[i] += 2 * x[i];
}
