// Hopes that the other warp is done.
// expect: unsafe|wrong
__global__ void hottest(const int *in, int *out, int n)
{
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    __shared__ volatile int part[2];
    int best = -1000;
    for (int i = first; i < n; i += gridDim.x * blockDim.x)
        best = max(best, in[i]);
    for (int s = 16; s > 0; s /= 2)
        best = max(best, __shfl_down_sync(~0u, best, s));
    if (threadIdx.x % 32 == 0)
        part[threadIdx.x / 32] = best;
    __syncwarp();
    if (threadIdx.x == 0)
        atomicMax(out, max(part[0], part[1]));
}
