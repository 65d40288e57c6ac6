// Promises that nothing overlaps, and unrolls.
// expect: passed
__global__ void scale(float *__restrict__ out, const float *__restrict__ in, int n)
{
#pragma unroll 8
    for (int i = threadIdx.x; i < n; i += 32)
        out[i] = 2 * in[i] + 1;
}
