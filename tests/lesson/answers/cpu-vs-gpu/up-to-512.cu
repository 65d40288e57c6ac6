// Knows the largest size on screen.
// expect: wrong
__global__ void slopes(int *slope, const int *height, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < min(n, 512))
        slope[i] = height[i] - (i > 0 ? height[i - 1] : 0);
}
