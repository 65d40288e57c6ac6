// Adds twice.
// expect: passed
__global__ void scale_and_add(int *y, const int *x, int n)
{
    int i = blockIdx.x * 64 + threadIdx.x;
    if (i >= n) return;
    y[i] += x[i];
    y[i] += x[i];
}
