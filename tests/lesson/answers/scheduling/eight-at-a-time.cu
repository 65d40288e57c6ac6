// Keeps eight loads in flight.
// expect: passed
__global__ void scale(float *out, const float *in, int n)
{
    for (int i = threadIdx.x; i < n; i += 8 * 32) {
        float x[8];
        for (int k = 0; k < 8; k++)
            x[k] = i + 32 * k < n ? in[i + 32 * k] : 0;
        for (int k = 0; k < 8; k++)
            if (i + 32 * k < n) out[i + 32 * k] = 2 * x[k] + 1;
    }
}
