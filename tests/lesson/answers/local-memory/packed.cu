// Packs the counts into one long register.
// expect: passed
__global__ void tally(int *out, const int *votes, int n, int voters)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    unsigned long long counts = 0;
    for (int v = 0; v < voters; v++) counts += 1ull << 10 * votes[v * n + i];
    for (int p = 0; p < 6; p++) out[p * n + i] = counts >> 10 * p & 1023;
}
