// Numbers the threads of the whole grid.
// expect: passed
__global__ void brighten(float *image, int n)
{
    int i = (blockIdx.y * gridDim.x + blockIdx.x) * 256 + threadIdx.y * 16 + threadIdx.x;
    if (i < n * n) image[i] += i / n + 1;
}
