// Adds through an atomic, as scattered as before.
// expect: partial, loses 3
__global__ void brighten(float *image, int n)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int column = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < n && column < n)
        atomicAdd(&image[row * n + column], row + 1.0f);
}
