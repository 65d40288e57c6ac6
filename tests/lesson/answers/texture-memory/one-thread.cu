// One thread does everything.
// expect: partial, loses 3
__global__ void halve(cudaTextureObject_t image, float *out, int n)
{
    if (blockIdx.x + blockIdx.y + threadIdx.x + threadIdx.y == 0)
        for (int i = 0; i < n * n; i++) out[i] = tex2D<float>(image, i % n * 2 + 1, i / n * 2 + 1);
}
