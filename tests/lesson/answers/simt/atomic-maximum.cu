// Leaves the search to memory.
// expect: partial, loses 3
__global__ void largest(int *out, const int *in)
{
    if (threadIdx.x == 0) *out = -9999;
    __syncwarp();
    atomicMax(out, in[threadIdx.x]);
}
