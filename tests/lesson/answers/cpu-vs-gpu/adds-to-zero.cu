// Takes `slope` to be cleared.
// expect: wrong
__global__ void slopes(int *slope, const int *height, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(&slope[i], height[i]);
    if (i + 1 < n) atomicSub(&slope[i + 1], height[i]);
}
