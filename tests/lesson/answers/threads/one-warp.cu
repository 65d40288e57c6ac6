// One warp paints everything.
// expect: partial, loses 3
__global__ void paint(int *image, int width, int height)
{
    if (blockIdx.x + blockIdx.y == 0 && threadIdx.y < 2)
        for (int i = threadIdx.y * 16 + threadIdx.x; i < width * height; i += 32)
            image[i] = 100 * (i / width) + i % width;
}
