// Needs one barrier a round, since its tiles take turns.
// expect: passed
__global__ void product(const float *a, const float *b, float *c, int n)
{
    __shared__ float tas[2][8][8], tbs[2][8][8];
    int x = threadIdx.x, col = blockIdx.x * 8 + x;
    int y = threadIdx.y, row = blockIdx.y * 8 + y;
    float sum = 0;
    for (int base = 0; base < n; base += 8) {
        float (*ta)[8] = tas[base / 8 % 2], (*tb)[8] = tbs[base / 8 % 2];
        ta[y][x] = row < n && base + x < n ? a[row * n + base + x] : 0;
        tb[y][x] = base + y < n && col < n ? b[(base + y) * n + col] : 0;
        __syncthreads();
        for (int k = 0; k < 8; k++)
            sum += ta[y][k] * tb[k][x];
    }
    if (row < n && col < n)
        c[row * n + col] = sum;
}
