// Lets two threads use one column.
// expect: unsafe|wrong
__global__ void commonest(int *out, const int *digits, int n)
{
    __shared__ int counts[16][64];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, most = 0;
    if (i >= n) return;
    for (int d = 0; d < 16; d++) counts[d][t % 64] = 0;
#pragma unroll 1
    for (int k = 0; k < 6; k++)
        most = max(most, ++counts[digits[k * n + i]][t % 64]);
    out[i] = most;
}
