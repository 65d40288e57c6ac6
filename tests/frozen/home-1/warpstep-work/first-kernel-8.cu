// Should set y[i] = 2 * x[i] + y[i] for every i below n.
// It is launched in blocks of 64 threads.
__global__ void scale_and_add(int *y, const int *x, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x; if (i >= n) return;
    y[i] = 2 * x[i] + y[i];
}
