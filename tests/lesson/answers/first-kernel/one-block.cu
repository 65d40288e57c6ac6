// One block does everything.
// expect: partial, loses 3
__global__ void scale_and_add(int *y, const int *x, int n)
{
    if (blockIdx.x == 0)
        for (int i = threadIdx.x; i < n; i += 64) y[i] += 2 * x[i];
}
