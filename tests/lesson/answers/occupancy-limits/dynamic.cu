// Asks for dynamic shared memory, which the launch does not give.
// expect: fault
__global__ void commonest(int *out, const int *digits, int n)
{
    extern __shared__ short counts[][128];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, most = 0;
    if (i >= n) return;
    for (int d = 0; d < 16; d++) counts[d][t] = 0;
#pragma unroll 1
    for (int k = 0; k < 6; k++)
        most = max(most, ++counts[digits[k * n + i]][t]);
    out[i] = most;
}
