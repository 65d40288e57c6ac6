// Gives each warp 4 rows of 8, with no tile.
// expect: partial, loses 3
__global__ void rotate(const float *in, float *out, int h, int w)
{
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int y = threadIdx.y; y < 32; y += 8) {
        int row = top + y / 4 * 4 + x / 8, column = left + y % 4 * 8 + x % 8;
        if (row < h && column < w)
            out[column * h + h - 1 - row] = in[row * w + column];
    }
}
