// Has fences in place of barriers.
// expect: unsafe|wrong
__global__ void histogram(int *bins, const int *digits, int n)
{
    __shared__ int mine[16];
    int t = threadIdx.x, first = blockIdx.x * blockDim.x + t;
    if (t < 16) mine[t] = 0;
    __threadfence_block();
    for (int i = first; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&mine[digits[i]], 1);
    __threadfence_block();
    if (t < 16) atomicAdd(&bins[t], mine[t]);
}
