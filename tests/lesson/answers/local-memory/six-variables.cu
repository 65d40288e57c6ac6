// Names the vote again in each comparison.
// expect: passed
__global__ void tally(int *out, const int *votes, int n, int voters)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int c0 = 0, c1 = 0, c2 = 0, c3 = 0, c4 = 0, c5 = 0;
    for (int v = 0; v < voters; v++) {
        if (votes[v * n + i] == 0) c0++;
        else if (votes[v * n + i] == 1) c1++;
        else if (votes[v * n + i] == 2) c2++;
        else if (votes[v * n + i] == 3) c3++;
        else if (votes[v * n + i] == 4) c4++;
        else if (votes[v * n + i] == 5) c5++;
    }
    out[0 * n + i] = c0;
    out[1 * n + i] = c1;
    out[2 * n + i] = c2;
    out[3 * n + i] = c3;
    out[4 * n + i] = c4;
    out[5 * n + i] = c5;
}
