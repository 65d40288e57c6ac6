// Numbers the threads of the whole grid.
// expect: passed
__global__ void paint(int *image, int width, int height)
{
    int i = (blockIdx.y * gridDim.x + blockIdx.x) * 64 + threadIdx.y * 16 + threadIdx.x;
    if (i < width * height) image[i] = 100 * (i / width) + i % width;
}
