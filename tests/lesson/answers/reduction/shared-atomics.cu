// Sends every value to one address in shared memory.
// expect: partial, loses 3 5
__global__ void hottest(const int *in, int *out, int n)
{
    __shared__ int best;
    if (threadIdx.x == 0) best = -1000;
    __syncthreads();
    for (int i = blockIdx.x * 64 + threadIdx.x; i < n; i += 128) atomicMax(&best, in[i]);
    __syncthreads();
    if (threadIdx.x == 0) atomicMax(out, best);
}
