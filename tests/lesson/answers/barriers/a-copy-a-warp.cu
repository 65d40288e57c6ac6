// Each warp counts in a copy of its own.
// expect: passed
__global__ void histogram(int *bins, const int *digits, int n)
{
    __shared__ int mine[64];
    int t = threadIdx.x, first = blockIdx.x * blockDim.x + t;
    if (t < 64) mine[t] = 0;
    __syncthreads();
    for (int i = first; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&mine[t / 32 * 16 + digits[i]], 1);
    __syncthreads();
    if (t < 16) atomicAdd(&bins[t], mine[t] + mine[t + 16] + mine[t + 32] + mine[t + 48]);
}
