// Needs only one column, since one thread does the work.
// expect: partial, loses 3 4
__global__ void commonest(int *out, const int *digits, int n)
{
    __shared__ int counts[16];
    if (threadIdx.x > 0) return;
    for (int i = blockIdx.x * 128; i < min(n, (int)blockIdx.x * 128 + 128); i++) {
        int most = 0;
        for (int d = 0; d < 16; d++) counts[d] = 0;
        for (int k = 0; k < 6; k++) most = max(most, ++counts[digits[k * n + i]]);
        out[i] = most;
    }
}
