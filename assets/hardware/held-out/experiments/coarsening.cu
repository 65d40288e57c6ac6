// Multiplies matrices in tiles of 32 by 32, with 1, 4 or 16 results for each thread: fewer warps,
// but more registers and fewer loads.
#define SIDE 192
#define TILE 32

template <int EACH>
__global__ void multiply(const float *a, const float *b, float *c)
{
    __shared__ float left[TILE][TILE + 1], right[TILE][TILE + 1];
    const int step = TILE / EACH;
    int x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * TILE, row = blockIdx.y * TILE;
    float sums[EACH][EACH] = {};
    for (int start = 0; start < SIDE; start += TILE) {
        for (int i = 0; i < EACH; i++)
            for (int j = 0; j < EACH; j++) {
                int down = y + i * step, across = x + j * step;
                left[down][across] = a[(row + down) * SIDE + start + across];
                right[down][across] = b[(start + down) * SIDE + column + across];
            }
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            for (int i = 0; i < EACH; i++)
                for (int j = 0; j < EACH; j++)
                    sums[i][j] += left[y + i * step][k] * right[k][x + j * step];
        __syncthreads();
    }
    for (int i = 0; i < EACH; i++)
        for (int j = 0; j < EACH; j++)
            c[(row + y + i * step) * SIDE + column + x + j * step] = sums[i][j];
}

int main()
{
    float *a;
    cudaMalloc(&a, 3 * SIDE * SIDE * sizeof(float));
    cudaMemset(a, 0, 3 * SIDE * SIDE * sizeof(float));
    float *b = a + SIDE * SIDE, *c = b + SIDE * SIDE;
    dim3 grid(SIDE / TILE, SIDE / TILE);
    multiply<1><<<grid, dim3(32, 32)>>>(a, b, c);
    multiply<2><<<grid, dim3(16, 16)>>>(a, b, c);
    multiply<4><<<grid, dim3(8, 8)>>>(a, b, c);
    return cudaDeviceSynchronize();
}
