// One thread counts every district.
// expect: partial, loses 3 4
__global__ void tally(int *out, const int *votes, int n, int voters)
{
    if (blockIdx.x + threadIdx.x > 0) return;
    for (int i = 0; i < n; i++) {
    int count[6] = {0, 0, 0, 0, 0, 0};
    for (int voter = 0; voter < voters; voter++) {
        int party = votes[voter * n + i];
        #pragma unroll
        for (int p = 0; p < 6; p++)
            count[p] += party == p;
    }
    #pragma unroll
    for (int p = 0; p < 6; p++)
        out[p * n + i] = count[p];
    }
}
