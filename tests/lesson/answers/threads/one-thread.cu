// One thread paints everything.
// expect: partial, loses 3
__global__ void paint(int *image, int width, int height)
{
    if (blockIdx.x + blockIdx.y + threadIdx.x + threadIdx.y == 0)
        for (int i = 0; i < width * height; i++) image[i] = 100 * (i / width) + i % width;
}
