// Loops by the size of the grid.
// expect: passed
__global__ void scale_and_add(int *y, const int *x, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        y[i] += x[i] + x[i];
}
