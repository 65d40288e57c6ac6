// Leaves out the barrier.
// expect: unsafe|wrong
__global__ void transpose(float *out, const float *in, int n)
{
    __shared__ float tile[32][33];
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int y = threadIdx.y; y < 32; y += 8)
        if (left + x < n && top + y < n)
            tile[y][x] = in[(top + y) * n + left + x];
    for (int y = threadIdx.y; y < 32; y += 8)
        if (top + x < n && left + y < n)
            out[(left + y) * n + top + x] = tile[x][y];
}
