// Has registers for 1024 elements.
// expect: wrong
__global__ void scale(float *out, const float *in, int n)
{
    int i = threadIdx.x;
    {
        float x[32];
        for (int k = 0; k < 32; k++)
            x[k] = i + 32 * k < n ? in[i + 32 * k] : 0;
        for (int k = 0; k < 32; k++)
            if (i + 32 * k < n) out[i + 32 * k] = 2 * x[k] + 1;
    }
}
