// Takes shared memory to be cleared.
// expect: unsafe|wrong
__global__ void histogram(int *bins, const int *digits, int n)
{
    __shared__ int mine[16];
    int t = threadIdx.x, first = blockIdx.x * blockDim.x + t;
    __syncthreads();
    for (int i = first; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&mine[digits[i]], 1);
    __syncthreads();
    if (t < 16) atomicAdd(&bins[t], mine[t]);
}
