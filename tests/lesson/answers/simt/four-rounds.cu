// Folds only half of the row.
// expect: wrong
__global__ void largest(int *out, const int *in)
{
    int best = in[threadIdx.x];
    for (int gap = 8; gap > 0; gap /= 2)
        best = max(best, __shfl_down_sync(~0u, best, gap));
    if (threadIdx.x == 0) out[0] = best;
}
