// Transposes a matrix of doubles through tiles of three sizes, with and without padding.
#define SIDE 512

template <int TILE, int PADDING>
__global__ void turn(const double *in, double *out)
{
    __shared__ double tile[TILE][TILE + PADDING];
    int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    tile[y][x] = in[(top + y) * SIDE + left + x];
    __syncthreads();
    out[(left + y) * SIDE + top + x] = tile[x][y];
}

template <int TILE, int PADDING>
void launch(const double *in, double *out)
{
    turn<TILE, PADDING><<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(in, out);
}

int main()
{
    double *in;
    cudaMalloc(&in, 2 * SIDE * SIDE * sizeof(double));
    cudaMemset(in, 0, 2 * SIDE * SIDE * sizeof(double));
    double *out = in + SIDE * SIDE;
    launch<4, 0>(in, out);
    launch<16, 0>(in, out);
    launch<32, 0>(in, out);
    launch<32, 1>(in, out);
    return cudaDeviceSynchronize();
}
