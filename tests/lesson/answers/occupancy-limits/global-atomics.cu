// Counts in global memory through atomics.
// expect: partial, loses 4
__device__ int counts[16][1024];
__global__ void commonest(int *out, const int *digits, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, most = 0;
    if (i >= n) return;
#pragma unroll 1
    for (int k = 0; k < 6; k++)
        most = max(most, atomicAdd(&counts[digits[k * n + i]][i], 1) + 1);
    out[i] = most;
}
