// Loops by the size of the grid.
// expect: passed
__global__ void paint(int *image, int width, int height)
{
    for (int y = blockIdx.y * 4 + threadIdx.y; y < height; y += gridDim.y * 4)
        for (int x = blockIdx.x * 16 + threadIdx.x; x < width; x += gridDim.x * 16)
            image[y * width + x] = 100 * y + x;
}
