// Uses the instruction that is made for it.
// expect: passed
__global__ void largest(int *out, const int *in)
{
    int best = __reduce_max_sync(~0u, in[threadIdx.x]);
    if (threadIdx.x == 0) *out = best;
}
