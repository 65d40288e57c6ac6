// Its only plain load is a perfect one.
// expect: partial, loses 3
__device__ float dummy[16];
__global__ void brighten(float *image, int n)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int column = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < n && column < n)
        atomicAdd(&image[row * n + column], row + 1 + dummy[threadIdx.x]);
}
