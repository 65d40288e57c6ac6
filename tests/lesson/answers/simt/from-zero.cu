// Starts from 0.
// expect: wrong
__global__ void largest(int *out, const int *in)
{
    int best = max(0, in[threadIdx.x]);
    for (int gap = 16; gap > 0; gap /= 2)
        best = max(best, __shfl_down_sync(~0u, best, gap));
    if (threadIdx.x == 0) out[0] = best;
}
