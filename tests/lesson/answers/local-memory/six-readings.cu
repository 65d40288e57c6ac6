// Loads all votes again for each party.
// expect: partial, loses 4
__global__ void tally(int *out, const int *votes, int n, int voters)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    for (int p = 0; p < 6; p++) {
        int count = 0;
        for (int v = 0; v < voters; v++) count += votes[v * n + i] == p;
        out[p * n + i] = count;
    }
}
