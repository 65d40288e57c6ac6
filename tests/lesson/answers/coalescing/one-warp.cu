// One warp does everything.
// expect: partial, loses 3
__global__ void brighten(float *image, int n)
{
    if (blockIdx.x + blockIdx.y == 0 && threadIdx.y < 2)
        for (int i = threadIdx.y * 16 + threadIdx.x; i < n * n; i += 32) image[i] += i / n + 1;
}
