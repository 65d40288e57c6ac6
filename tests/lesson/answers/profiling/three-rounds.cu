// Does less work.
// expect: wrong
__global__ void tone(const float *in, float *out, int n)
{
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    int threads = gridDim.x * blockDim.x;
    for (int i = thread; i < n; i += threads) {
        float v = in[i];
        for (int k = 0; k < 3; k++)
            v = v * (1.25f - 0.25f * v);
        out[i] = v;
    }
}
