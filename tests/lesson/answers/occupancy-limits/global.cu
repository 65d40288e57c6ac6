// Moves the counts to global memory.
// expect: partial, loses 4
__device__ int counts[16][1024];
__global__ void commonest(int *out, const int *digits, int n)
{
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, most = 0;
    if (i >= n) return;
    for (int d = 0; d < 16; d++) counts[d][i] = 0;
#pragma unroll 1
    for (int k = 0; k < 6; k++)
        most = max(most, ++counts[digits[k * n + i]][i]);
    out[i] = most;
}
