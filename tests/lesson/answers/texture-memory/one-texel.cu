// Fetches only one of the four.
// expect: wrong
__global__ void halve(cudaTextureObject_t image, float *out, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= n || y >= n)
        return;
    out[y * n + x] = tex2D<float>(image, 2 * x + 0.5f, 2 * y + 0.5f);
}
