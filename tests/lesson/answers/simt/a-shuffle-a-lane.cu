// Visits the lanes one by one.
// expect: partial, loses 3
__global__ void largest(int *out, const int *in)
{
    int own = in[threadIdx.x], best = own;
    for (int i = 0; i < 32; i++) best = max(best, __shfl_sync(~0u, own, i));
    if (threadIdx.x == 0) *out = best;
}
