// The kernels that courses teach, each with its well-known flaw or its cure. -DLAUNCH=... picks one.
#define SIDE 512
#define N (SIDE * SIDE)
#define BLOCK 256
#define PLANE dim3(SIDE / 32, SIDE / 32)

enum Order { MODULO, STRIDED, SEQUENTIAL };

template <Order ORDER> __global__ void tree(const float *in, float *out)
{
    __shared__ float part[BLOCK];
    unsigned t = threadIdx.x;
    part[t] = in[blockIdx.x * blockDim.x + t];
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        unsigned k = 2 * step * t, half = BLOCK / 2 >> __popc(step - 1);
        if (ORDER == MODULO && t % (2 * step) == 0) part[t] += part[t + step];
        if (ORDER == STRIDED && k < blockDim.x) part[k] += part[k + step];
        if (ORDER == SEQUENTIAL && t < half) part[t] += part[t + half];
    }
    if (t == 0) out[blockIdx.x] = part[0];
}

__global__ void shuffles(const float *in, float *out)
{
    float sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x)
        sum += in[i];
    for (int offset = 16; offset > 0; offset /= 2)
        sum += __shfl_down_sync(~0u, sum, offset);
    if (threadIdx.x % 32 == 0) out[blockIdx.x * 8 + threadIdx.x / 32] = sum;
}

__global__ void atomic_sum(const float *in, float *out)
{
    atomicAdd(out, in[blockIdx.x * blockDim.x + threadIdx.x]);
}

__global__ void transpose(const float *in, float *out)
{
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
    for (int j = 0; j < 32; j += 8)
        out[x * SIDE + y + j] = in[(y + j) * SIDE + x];
}

template <int PAD> __global__ void transpose_tiles(const float *in, float *out)
{
    __shared__ float tile[32][32 + PAD];
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int j = 0, y = threadIdx.y; j < 32; j += 8)
        tile[y + j][x] = in[(top + y + j) * SIDE + left + x];
    __syncthreads();
    for (int j = 0, y = threadIdx.y; j < 32; j += 8)
        out[(left + y + j) * SIDE + top + x] = tile[x][y + j];
}

template <bool SWAPPED> __global__ void matmul(const float *a, float *c, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int row = SWAPPED ? x : y, column = SWAPPED ? y : x;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * a[(n + k) * n + column];
    c[row * n + column] = sum;
}

__global__ void matmul_tiles(const float *a, float *c, int n)
{
    __shared__ float left[16][16], right[16][16];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
    float sum = 0;
    for (int start = 0; start < n; start += 16) {
        left[y][x] = a[row * n + start + x];
        right[y][x] = a[(n + start + y) * n + column];
        __syncthreads();
        for (int k = 0; k < 16; k++)
            sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

__device__ unsigned bin_of(const float *in, int i)
{
    unsigned hash = (i + (int)in[i]) * 2654435761u;
    return (hash ^ hash >> 15) * 2246822519u >> 24;
}

__global__ void histogram(const float *in, unsigned *bins)
{
    atomicAdd(&bins[bin_of(in, blockIdx.x * blockDim.x + threadIdx.x)], 1);
}

__global__ void histogram_private(const float *in, unsigned *bins)
{
    __shared__ unsigned own[BLOCK];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x)
        atomicAdd(&own[bin_of(in, i)], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

template <int RADIUS> __global__ void stencil(const float *in, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k <= 2 * RADIUS; k++)
        sum += in[i + k];
    out[i] = sum;
}

__global__ void five_points(const float *in, float *out)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int i = y * SIDE + x;
    if (x > 0 && y > 0 && x < SIDE - 1 && y < SIDE - 1)
        out[i] = (in[i] + in[i - 1] + in[i + 1] + in[i - SIDE] + in[i + SIDE]) * 0.2f;
}

__global__ void add(const float *in, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i] + in[N + i];
}

__global__ void add_atomically(const float *in, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&out[i], in[i]);
}

__global__ void rows_times_vector(const float *in, float *out)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < 32; k++)
        sum += in[row * 32 + k] * in[N + k];
    out[row] = sum;
}

int main()
{
    float *in, *out;
    cudaMalloc(&in, 2 * N * sizeof(float));
    cudaMalloc(&out, N * sizeof(float));
    cudaMemset(in, 0, 2 * N * sizeof(float));
    LAUNCH;
    return cudaDeviceSynchronize();
}
