// Loops by the size of the grid.
// expect: passed
__global__ void slopes(int *slope, const int *height, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        slope[i] = i ? height[i] - height[i - 1] : height[0];
}
