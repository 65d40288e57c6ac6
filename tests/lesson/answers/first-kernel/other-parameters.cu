// Drops a parameter.
// expect: does-not-compile
__global__ void scale_and_add(int *y, const int *x)
{
    int i = threadIdx.x;
    y[i] = 2 * x[i] + y[i];
}
