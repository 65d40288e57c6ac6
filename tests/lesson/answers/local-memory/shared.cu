// Each vote goes to shared memory instead.
// expect: partial, loses 3
__global__ void tally(int *out, const int *votes, int n, int voters)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    __shared__ int all[32][7];
    int *count = all[threadIdx.x];
    for (int p = 0; p < 6; p++) count[p] = 0;
    for (int voter = 0; voter < voters; voter++) {
        int party = votes[voter * n + i];
        count[party]++;
    }
    #pragma unroll
    for (int p = 0; p < 6; p++)
        out[p * n + i] = count[p];
}
