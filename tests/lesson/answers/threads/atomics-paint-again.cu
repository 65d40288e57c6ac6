// Every row of blocks paints all rows, through atomics.
// expect: partial, loses 3
__global__ void paint(int *image, int width, int height)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    for (int row = threadIdx.y; row < height && column < width; row += 4)
        atomicExch(&image[row * width + column], 100 * row + column);
}
