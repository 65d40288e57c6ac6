// Keeps its tile on the heap.
// expect: partial, loses 3
__global__ void rotate(const float *in, float *out, int h, int w)
{
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    __shared__ float (*tile)[33];
    if (x + threadIdx.y == 0) tile = (float (*)[33])malloc(32 * 33 * sizeof(float));
    __syncthreads();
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
    __syncthreads();
    if (x + threadIdx.y == 0) free(tile);
}
