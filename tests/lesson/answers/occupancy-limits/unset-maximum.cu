// Never sets the maximum to 0.
// expect: unsafe|wrong
__global__ void commonest(int *out, const int *digits, int n)
{
    __shared__ short counts[16][128];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, most;
    if (i >= n) return;
    for (int d = 0; d < 16; d++) counts[d][t] = 0;
#pragma unroll 1
    for (int k = 0; k < 6; k++)
        most = max(most, ++counts[digits[k * n + i]][t]);
    out[i] = most;
}
