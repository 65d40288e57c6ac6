// Counts in a global array, and copies that to shared memory.
// expect: partial, loses 3
__device__ int scratch[2][16];
__global__ void histogram(int *bins, const int *digits, int n)
{
    __shared__ int mine[16];
    int t = threadIdx.x, first = blockIdx.x * blockDim.x + t;
    if (t < 16) mine[t] = 0;
    __syncthreads();
    for (int i = first; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&scratch[blockIdx.x][digits[i]], 1);
    __syncthreads();
    if (t < 16) mine[t] = scratch[blockIdx.x][t];
    if (t < 16) atomicAdd(&bins[t], mine[t]);
}
