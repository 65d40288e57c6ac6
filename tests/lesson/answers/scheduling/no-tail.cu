// Skips the last, short round.
// expect: wrong
__global__ void scale(float *out, const float *in, int n)
{
    for (int i = threadIdx.x; i + 96 < n; i += 4 * 32) {
        float x[4];
        for (int k = 0; k < 4; k++)
            x[k] = i + 32 * k < n ? in[i + 32 * k] : 0;
        for (int k = 0; k < 4; k++)
            if (i + 32 * k < n) out[i + 32 * k] = 2 * x[k] + 1;
    }
}
