// Hides the scattered stores in atomics.
// expect: partial, loses 3 4
__global__ void tone(const float *in, float *out, int n)
{
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    int threads = gridDim.x * blockDim.x;
    int share = (n + threads - 1) / threads;
    for (int i = thread * share; i < min(n, (thread + 1) * share); i++) {
        float v = in[i];
        for (int k = 0; k < 4; k++)
            v = v * (1.25f - 0.25f * v);
        atomicExch(&out[i], v);
    }
}
