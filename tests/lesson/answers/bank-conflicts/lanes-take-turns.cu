// Lets one lane at a time read its column.
// expect: partial, loses 3 4
__global__ void transpose(float *out, const float *in, int n)
{
    __shared__ float tile[32][32];
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int y = threadIdx.y; y < 32; y += 8)
        if (left + x < n && top + y < n)
            tile[y][x] = in[(top + y) * n + left + x];
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += 8)
    {
        float value = 0;
        for (int turn = 0; turn < 32; turn++)
            if (x == turn && top + x < n && left + y < n)
                value = tile[x][y];
        if (top + x < n && left + y < n)
            out[(left + y) * n + top + x] = value;
    }
}
