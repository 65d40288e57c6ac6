// One lane searches through atomics.
// expect: partial, loses 3
__global__ void largest(int *out, const int *in)
{
    if (threadIdx.x == 0) {
        int best = in[0];
        for (int i = 1; i < 32; i++)
            best = max(best, atomicAdd((int *)&in[i], 0));
        out[0] = best;
    }
}
