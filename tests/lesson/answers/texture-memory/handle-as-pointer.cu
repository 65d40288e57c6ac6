// Takes the texture for an array.
// expect: fault
__global__ void halve(cudaTextureObject_t image, float *out, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= n || y >= n)
        return;
    out[y * n + x] = ((const float *)image)[4 * y * n + 2 * x];
}
