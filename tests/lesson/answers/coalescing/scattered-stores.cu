// Loads along rows, but stores along columns.
// expect: partial, loses 3
__global__ void brighten(float *image, int n)
{
    __shared__ float tile[16][17];
    int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * 16, left = blockIdx.x * 16;
    if (top + y < n && left + x < n) tile[y][x] = image[(top + y) * n + left + x];
    __syncthreads();
    if (top + x < n && left + y < n) image[(top + x) * n + left + y] = tile[x][y] + top + x + 1;
}
