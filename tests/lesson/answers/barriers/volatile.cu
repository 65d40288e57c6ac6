// Has volatile in place of atomics.
// expect: unsafe|wrong
__global__ void histogram(int *bins, const int *digits, int n)
{
    __shared__ volatile int mine[16];
    int t = threadIdx.x, first = blockIdx.x * blockDim.x + t;
    if (t < 16) mine[t] = 0;
    __syncthreads();
    for (int i = first; i < n; i += gridDim.x * blockDim.x)
        mine[digits[i]] += 1;
    __syncthreads();
    if (t < 16) atomicAdd(&bins[t], mine[t]);
}
