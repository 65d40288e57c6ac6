// Every lane stores the same result.
// expect: passed
__global__ void largest(int *out, const int *in)
{
    int best = in[threadIdx.x];
    for (int gap = 16; gap > 0; gap /= 2)
        best = max(best, __shfl_xor_sync(~0u, best, gap));
    out[0] = best;
}
