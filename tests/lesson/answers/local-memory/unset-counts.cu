// Never sets the counts to 0.
// expect: unsafe|wrong
__global__ void tally(int *out, const int *votes, int n, int voters)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int count[6];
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
