// Multiplies a matrix by a vector with a thread for each row, each column, or a warp for each row.
#define N 2048

__global__ void thread_per_row(const float *a, const float *x, float *y, int n)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * x[k];
    y[row] = sum;
}

__global__ void thread_per_column(const float *a, const float *x, float *y, int n)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[k * n + column] * x[k];
    y[column] = sum;
}

__global__ void warp_per_row(const float *a, const float *x, float *y, int n)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    float sum = 0;
    for (int k = lane; k < n; k += 32)
        sum += a[row * n + k] * x[k];
    for (int offset = 16; offset > 0; offset /= 2)
        sum += __shfl_down_sync(~0u, sum, offset);
    if (lane == 0)
        y[row] = sum;
}

int main()
{
    float *a;
    cudaMalloc(&a, (N + 2) * N * sizeof(float));
    cudaMemset(a, 0, (N + 2) * N * sizeof(float));
    float *x = a + N * N, *y = x + N;
    thread_per_row<<<N / 128, 128>>>(a, x, y, N);
    thread_per_column<<<N / 128, 128>>>(a, x, y, N);
    warp_per_row<<<N / 8, 256>>>(a, x, y, N);
    return cudaDeviceSynchronize();
}
