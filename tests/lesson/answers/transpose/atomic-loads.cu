// Scatters its loads through atomics.
// expect: partial, loses 3
__global__ void rotate(const float *in, float *out, int h, int w)
{
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int y = threadIdx.y; y < 32; y += 8) {
        int row = top + x, column = left + y;
        if (row < h && column < w)
            out[column * h + h - 1 - row] = atomicAdd((float *)&in[row * w + column], 0.0f);
    }
}
