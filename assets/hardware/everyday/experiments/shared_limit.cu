// The same work with more and more unused shared memory, so that fewer blocks fit on an SM; then
// as a grid-stride loop on one block for each SM, and on eight.
#define N (1 << 21)

__global__ void saxpy(float a, const float *x, float *y, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        y[i] = a * x[i] + y[i];
}

int main()
{
    float *x;
    cudaMalloc(&x, 2 * N * sizeof(float));
    cudaMemset(x, 0, 2 * N * sizeof(float));
    for (int kib = 12; kib <= 48; kib *= 2)
        saxpy<<<N / 128, 128, kib << 10>>>(2, x, x + N, N);
    saxpy<<<132, 256>>>(2, x, x + N, N);
    saxpy<<<132 * 8, 256>>>(2, x, x + N, N);
    return cudaDeviceSynchronize();
}
