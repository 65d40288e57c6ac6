// One warp does everything.
// expect: partial, loses 3
__global__ void slopes(int *slope, const int *height, int n)
{
    if (blockIdx.x == 0 && threadIdx.x < 32)
        for (int i = threadIdx.x; i < n; i += 32)
            slope[i] = height[i] - (i ? height[i - 1] : 0);
}
