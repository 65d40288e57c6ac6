// 48 running sums for each thread, with all the registers they need and with a cap of 32.
#define SUMS 48

__device__ __forceinline__ void mix(float *data)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sums[SUMS], total = 0, x = data[i];
#pragma unroll
    for (int k = 0; k < SUMS; k++)
        sums[k] = x + k;
#pragma unroll 1
    for (int round = 0; round < 32; round++)
#pragma unroll
        for (int k = 0; k < SUMS; k++)
            sums[k] = sums[k] * x + sums[(k + 7) % SUMS];
#pragma unroll
    for (int k = 0; k < SUMS; k++)
        total += sums[k];
    data[i] = total;
}

__global__ void roomy(float *data) { mix(data); }

__global__ void __launch_bounds__(256, 8) capped(float *data) { mix(data); }

int main()
{
    float *data;
    cudaMalloc(&data, 264 * 256 * sizeof(float));
    cudaMemset(data, 0, 264 * 256 * sizeof(float));
    roomy<<<264, 256>>>(data);
    capped<<<264, 256>>>(data);
    return cudaDeviceSynchronize();
}
