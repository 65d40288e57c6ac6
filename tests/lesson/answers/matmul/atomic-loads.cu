// Drops the tiles, and loads through atomics.
// expect: partial, loses 3
#define LOAD(x) atomicAdd((float *)&(x), 0.0f)
__global__ void product(const float *a, const float *b, float *c, int n)
{
    int col = blockIdx.x * 8 + threadIdx.x, row = blockIdx.y * 8 + threadIdx.y;
    if (row >= n || col >= n) return;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += LOAD(a[row * n + k]) * LOAD(b[k * n + col]);
    c[row * n + col] = sum;
}
