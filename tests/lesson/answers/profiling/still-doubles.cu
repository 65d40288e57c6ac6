// Cures only the loads.
// expect: partial, loses 4
__global__ void tone(const float *in, float *out, int n)
{
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    int threads = gridDim.x * blockDim.x;
    for (int i = thread; i < n; i += threads) {
        float v = in[i];
        for (int k = 0; k < 4; k++)
            v = v * (1.25 - 0.25 * v);
        out[i] = v;
    }
}
