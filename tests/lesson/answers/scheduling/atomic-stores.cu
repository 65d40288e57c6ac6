// Still waits for each load.
// expect: partial, loses 3
__global__ void scale(float *out, const float *in, int n)
{
    for (int i = threadIdx.x; i < n; i += 32)
        atomicExch(&out[i], 2 * in[i] + 1);
}
