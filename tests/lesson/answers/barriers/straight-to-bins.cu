// Counts in global memory.
// expect: partial, loses 3
__global__ void histogram(int *bins, const int *digits, int n)
{
    __shared__ int mine[16];
    int t = threadIdx.x, first = blockIdx.x * blockDim.x + t;
    if (t < 16) mine[t] = 0;
    __syncthreads();
    for (int i = first; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&bins[digits[i]], 1);
    __syncthreads();
}
