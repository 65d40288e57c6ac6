// The rate at which L1 and L2 serve loads and take stores, for lanes `stride` elements apart.
// On 8 SMs the limit is an SM's own; on all 132 it may be L2's.
#define ROUNDS 64

template <typename T>
__global__ void l1_loads(const T *data, T *out, int stride)
{
    const T *mine = data + threadIdx.x % 32 * stride;
    float sum = 0;
#pragma unroll 16
    for (int r = 0; r < 4 * ROUNDS; r++) {
        T value = mine[r % 16 * 32 + r / 16 * 32];
        for (int part = 0; part < sizeof(T) / 4; part++)
            sum += ((float *)&value)[part];
    }
    if (sum == 7.0f)
        *(float *)out = sum;
}

__device__ int place(int round, int stride)
{
    return ((blockIdx.x * 1024 + threadIdx.x) * stride + round * 65536) % (1 << 21);
}

__global__ void l2_loads(const volatile float *data, float *out, int stride)
{
    float sum = 0;
#pragma unroll 8
    for (int r = 0; r < ROUNDS; r++)
        sum += data[place(r % 4, stride)];
    if (sum == 7.0f)
        *out = sum;
}

__global__ void stores(float *data, int stride)
{
#pragma unroll 8
    for (int r = 0; r < ROUNDS; r++)
        data[place(r, stride)] = r;
}

// Each eight lanes store one whole sector, in a line of its own.
__global__ void sector_stores(float *data)
{
#pragma unroll 8
    for (int r = 0; r < ROUNDS; r++)
        data[place(r, 4) / 32 * 32 + threadIdx.x % 8] = r;
}

int main()
{
    float *data;
    cudaMalloc(&data, 8 << 20);
    cudaMemset(data, 0, 8 << 20);
    const int strides[] = {0, 1, 2, 8, 32, 33};
    for (int stride : strides)
        l1_loads<<<8, 1024>>>(data, data, stride);
    l1_loads<<<8, 1024>>>((float2 *)data, (float2 *)data, 1);
    l1_loads<<<8, 1024>>>((float4 *)data, (float4 *)data, 1);
    for (int blocks = 8; blocks <= 132; blocks += 124) {
        l2_loads<<<blocks, 1024>>>(data, data, 1);
        l2_loads<<<blocks, 1024>>>(data, data, 8);
        l2_loads<<<blocks, 1024>>>(data, data, 32);
        stores<<<blocks, 1024>>>(data, 1);
        stores<<<blocks, 1024>>>(data, 2);
        stores<<<blocks, 1024>>>(data, 8);
        stores<<<blocks, 1024>>>(data, 32);
        sector_stores<<<blocks, 1024>>>(data);
    }
    return cudaDeviceSynchronize();
}
