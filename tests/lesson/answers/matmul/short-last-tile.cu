// Stops at the edge instead of filling with zeros.
// expect: passed
__global__ void product(const float *a, const float *b, float *c, int n)
{
    __shared__ float ta[8][8], tb[8][8];
    int x = threadIdx.x, col = blockIdx.x * 8 + x;
    int y = threadIdx.y, row = blockIdx.y * 8 + y;
    float sum = 0;
    for (int base = 0; base < n; base += 8) {
        if (row < n && base + x < n) ta[y][x] = a[row * n + base + x];
        if (base + y < n && col < n) tb[y][x] = b[(base + y) * n + col];
        __syncthreads();
        for (int k = 0; k < 8 && base + k < n && row < n && col < n; k++)
            sum += ta[y][k] * tb[k][x];
        __syncthreads();
    }
    if (row < n && col < n)
        c[row * n + col] = sum;
}
