// Gives each block a part of its own, and uses fmaf.
// expect: passed
__global__ void tone(const float *in, float *out, int n)
{
    int share = (n + 2047) / 2048 * 256, end = min(n, (int)(blockIdx.x + 1) * share);
    for (int i = blockIdx.x * share + threadIdx.x; i < end; i += 256) {
        float v = in[i];
        for (int k = 0; k < 4; k++) v *= fmaf(-0.25f, v, 1.25f);
        out[i] = v;
    }
}
