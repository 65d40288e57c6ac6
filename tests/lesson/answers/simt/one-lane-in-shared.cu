// All load, but one lane searches.
// expect: partial, loses 3
__global__ void largest(int *out, const int *in)
{
    __shared__ int row[32];
    row[threadIdx.x] = in[threadIdx.x];
    __syncwarp();
    if (threadIdx.x == 0) {
        int best = row[0];
        for (int i = 1; i < 32; i++)
            best = max(best, row[i]);
        out[0] = best;
    }
}
