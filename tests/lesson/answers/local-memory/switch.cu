// Picks the count with a switch.
// expect: passed
__global__ void tally(int *out, const int *votes, int n, int voters)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int count[6] = {0, 0, 0, 0, 0, 0};
    for (int voter = 0; voter < voters; voter++) {
        int party = votes[voter * n + i];
        switch (party) {
        case 0: count[0]++; break;
        case 1: count[1]++; break;
        case 2: count[2]++; break;
        case 3: count[3]++; break;
        case 4: count[4]++; break;
        case 5: count[5]++; break;
        }
    }
    #pragma unroll
    for (int p = 0; p < 6; p++)
        out[p * n + i] = count[p];
}
