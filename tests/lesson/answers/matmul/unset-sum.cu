// Never sets the sum to 0.
// expect: unsafe|wrong
__global__ void product(const float *a, const float *b, float *c, int n)
{
    __shared__ float ta[8][8], tb[8][8];
    int x = threadIdx.x, col = blockIdx.x * 8 + x;
    int y = threadIdx.y, row = blockIdx.y * 8 + y;
    float sum;
    for (int base = 0; base < n; base += 8) {
        ta[y][x] = row < n && base + x < n ? a[row * n + base + x] : 0;
        tb[y][x] = base + y < n && col < n ? b[(base + y) * n + col] : 0;
        __syncthreads();
        for (int k = 0; k < 8; k++)
            sum += ta[y][k] * tb[k][x];
        __syncthreads();
    }
    if (row < n && col < n)
        c[row * n + col] = sum;
}
