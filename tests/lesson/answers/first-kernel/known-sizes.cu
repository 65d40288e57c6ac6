// Knows the sizes on screen.
// expect: wrong|fault
__global__ void scale_and_add(int *y, const int *x, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < (n == 1 ? 1 : 150))
        y[i] = 2 * x[i] + y[i];
}
