// Adds through an atomic, to neighbours.
// expect: passed
__global__ void brighten(float *image, int n)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < n && column < n)
        atomicAdd(&image[row * n + column], row + 1.0f);
}
