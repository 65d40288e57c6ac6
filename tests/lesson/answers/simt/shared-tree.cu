// Folds the row in shared memory.
// expect: passed
__global__ void largest(int *out, const int *in)
{
    __shared__ int row[32];
    int t = threadIdx.x;
    row[t] = in[t];
    for (int gap = 16; gap > 0; gap /= 2) {
        __syncwarp();
        if (t < gap) row[t] = max(row[t], row[t + gap]);
    }
    if (t == 0) *out = row[0];
}
