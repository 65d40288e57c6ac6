// All load, but one thread does the arithmetic.
// expect: partial, loses 3
__global__ void product(const float *a, const float *b, float *c, int n)
{
    __shared__ float ta[8][8], tb[8][8], sums[8][8];
    int x = threadIdx.x, col = blockIdx.x * 8 + x;
    int y = threadIdx.y, row = blockIdx.y * 8 + y;
    sums[y][x] = 0;
    for (int base = 0; base < n; base += 8) {
        ta[y][x] = row < n && base + x < n ? a[row * n + base + x] : 0;
        tb[y][x] = base + y < n && col < n ? b[(base + y) * n + col] : 0;
        __syncthreads();
        for (int i = 0; i < 512 && x + y == 0; i++)
            sums[i / 64][i / 8 % 8] += ta[i / 64][i % 8] * tb[i % 8][i / 8 % 8];
        __syncthreads();
    }
    if (row < n && col < n)
        c[row * n + col] = sums[y][x];
}
