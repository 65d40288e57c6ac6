// Spare threads do the last element again.
// expect: unsafe|wrong
__global__ void scale_and_add(int *y, const int *x, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    i = min(i, n - 1);
    y[i] = 2 * x[i] + y[i];
}
