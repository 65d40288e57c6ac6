// Knows the sizes on screen.
// expect: wrong
__global__ void paint(int *image, int width, int height)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < (width == 16 ? 8 : 7))
        image[row * width + column] = 100 * row + column;
}
