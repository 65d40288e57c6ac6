// A dot product that ends in a float atomic for each thread, each warp, or each block.
#define N (1 << 17)

__device__ float product(const float *a, const float *b)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    return a[i] * b[i];
}

__device__ float warp_sum(float x)
{
    for (int offset = 16; offset > 0; offset /= 2)
        x += __shfl_down_sync(~0u, x, offset);
    return x;
}

__global__ void each_thread(const float *a, const float *b, float *total)
{
    atomicAdd(total, product(a, b));
}

__global__ void each_warp(const float *a, const float *b, float *total)
{
    float sum = warp_sum(product(a, b));
    if (threadIdx.x % 32 == 0)
        atomicAdd(total, sum);
}

__global__ void each_block(const float *a, const float *b, float *total)
{
    __shared__ float sums[8];
    float sum = warp_sum(product(a, b));
    if (threadIdx.x % 32 == 0)
        sums[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x < 32) {
        sum = warp_sum(threadIdx.x < 8 ? sums[threadIdx.x] : 0);
        if (threadIdx.x == 0)
            atomicAdd(total, sum);
    }
}

int main()
{
    float *a;
    cudaMalloc(&a, (2 * N + 1) * sizeof(float));
    cudaMemset(a, 0, (2 * N + 1) * sizeof(float));
    each_thread<<<N / 256, 256>>>(a, a + N, a + 2 * N);
    each_warp<<<N / 256, 256>>>(a, a + N, a + 2 * N);
    each_block<<<N / 256, 256>>>(a, a + N, a + 2 * N);
    return cudaDeviceSynchronize();
}
