// Marks its pointers, and gives its bounds.
// expect: passed
__global__ void __launch_bounds__(256) rotate(const float *__restrict__ in, float *__restrict__ out, int h, int w)
{
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    __shared__ float tile[32][33];
    for (int y = threadIdx.y; y < 32; y += 8) {
        int row = top + y, column = left + x;
        if (row < h && column < w)
            tile[y][x] = in[row * w + column];
    }
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += 8) {
        int row = top + x, column = left + y;
        if (row < h && column < w)
            out[column * h + h - 1 - row] = tile[x][y];
    }
}
