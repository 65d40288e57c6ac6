// Has room for 31 votes.
// expect: wrong
__global__ void tally(int *out, const int *votes, int n, int voters)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    unsigned counts = 0;
    for (int v = 0; v < voters; v++) counts += 1u << 5 * votes[v * n + i];
    for (int p = 0; p < 6; p++) out[p * n + i] = counts >> 5 * p & 31;
}
