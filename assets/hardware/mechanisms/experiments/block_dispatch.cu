// What starting a launch, a block and a warp costs, from kernels that do little or nothing else.
__global__ void nothing() {}

__global__ void one_store(int *data) { data[threadIdx.x] = 1; }

__global__ void one_load(int *data) { data[threadIdx.x] += 1; }

// Only the first warp works, for about 1000 cycles. What a block takes beyond that is its start.
__global__ void short_wait(float *out, float a)
{
    if (threadIdx.x >= 32)
        return;
    float x = a;
#pragma unroll 32
    for (int s = 0; s < 256; s++)
        x = x * a + a;
    if (x == 7.0f)
        *out = x;
}

// The first blocks fill the GPU but for one place, and wait while the rest pass through it.
__global__ void one_place(volatile int *flag, int waiting)
{
    if (blockIdx.x == gridDim.x - 1)
        *flag = 1;
    if (blockIdx.x < waiting && threadIdx.x == 0)
        while (*flag == 0) {}
    __syncthreads();
}

template <int STEPS>
__global__ void straight_code(float *out, float a)
{
    float x = a, y = a + 1, z = a + 2, w = a + 3;
#pragma unroll
    for (int s = 0; s < STEPS; s++)
        x = x * a + 1, y = y * a + 2, z = z * a + 3, w = w * a + 4;
    out[threadIdx.x] = x + y + z + w;
}

int main()
{
    int *data;
    cudaMalloc(&data, 4096);
    cudaMemset(data, 0, 4096);
    one_place<<<463, 1024>>>(data, 263);
    nothing<<<1, 32>>>();
    nothing<<<132, 1024>>>();
    nothing<<<132 * 32, 32>>>();
    nothing<<<132 * 64, 256>>>();
    nothing<<<132 * 64, 1024>>>();
    one_store<<<1, 32>>>(data);
    one_load<<<1, 32>>>(data);
    short_wait<<<132, 32>>>((float *)data, 0.5f);
    short_wait<<<132 * 40, 32, 48 << 10>>>((float *)data, 0.5f);
    short_wait<<<132 * 20, 1024>>>((float *)data, 0.5f);
    straight_code<32><<<1, 32>>>((float *)data, 0.5f);
    straight_code<256><<<1, 32>>>((float *)data, 0.5f);
    return cudaDeviceSynchronize();
}
