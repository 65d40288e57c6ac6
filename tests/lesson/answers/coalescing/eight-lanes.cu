// Eight threads do everything, a whole sector at a time.
// expect: partial, loses 3
__global__ void brighten(float *image, int n)
{
    if (blockIdx.x + blockIdx.y + threadIdx.y == 0 && threadIdx.x < 8)
        for (int i = threadIdx.x; i < n * n; i += 8) image[i] += i / n + 1;
}
