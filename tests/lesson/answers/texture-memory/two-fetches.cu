// Averages two by hand.
// expect: partial, loses 3
__global__ void halve(cudaTextureObject_t image, float *out, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= n || y >= n)
        return;
    out[y * n + x] = (tex2D<float>(image, 2 * x + 0.5f, 2 * y + 1) +
                      tex2D<float>(image, 2 * x + 1.5f, 2 * y + 1)) / 2;
}
