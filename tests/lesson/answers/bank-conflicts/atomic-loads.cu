// Scatters its loads through atomics.
// expect: partial, loses 4
__global__ void transpose(float *out, const float *in, int n)
{
    int x = blockIdx.x * 32 + threadIdx.x;
    for (int y = blockIdx.y * 32 + threadIdx.y; y < min(n, (int)blockIdx.y * 32 + 32); y += 8)
        if (x < n)
            out[y * n + x] = atomicAdd((float *)&in[x * n + y], 0.0f);
}
