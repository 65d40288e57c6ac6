// Each block leaves its part to one thread.
// expect: partial, loses 3
__global__ void slopes(int *slope, const int *height, int n)
{
    if (threadIdx.x == 0)
        for (int i = blockIdx.x * 128; i < min(n, (int)blockIdx.x * 128 + 128); i++)
            slope[i] = height[i] - (i ? height[i - 1] : 0);
}
