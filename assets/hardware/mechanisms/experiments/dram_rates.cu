// The rate at which DRAM serves streams and scattered sectors, for loads and for stores.
#define WORDS (1 << 25)

__device__ unsigned scramble(unsigned i)
{
    i *= 2654435761u;
    return (i ^ i >> 15) * 2246822519u >> 7;
}

__global__ void read_stream(const float4 *data, float *out)
{
    float4 v = data[blockIdx.x * blockDim.x + threadIdx.x];
    if (v.x + v.y + v.z + v.w == 7.0f)
        *out = 1;
}

__global__ void write_stream(float4 *data)
{
    data[blockIdx.x * blockDim.x + threadIdx.x] = make_float4(0, 0, 0, 0);
}

__global__ void read_scattered(const float *data, float *out, unsigned words)
{
    if (data[scramble(blockIdx.x * blockDim.x + threadIdx.x) & (words - 1)] == 7.0f)
        *out = 1;
}

__global__ void write_scattered(float *data, unsigned words)
{
    data[scramble(blockIdx.x * blockDim.x + threadIdx.x) & (words - 1)] = 0;
}

__global__ void write_strided(float *data, int stride)
{
    data[(blockIdx.x * blockDim.x + threadIdx.x) * stride] = 0;
}

int main()
{
    float *data;
    cudaMalloc(&data, WORDS * sizeof(float));
    cudaMemset(data, 0, WORDS * sizeof(float));
    read_stream<<<WORDS / 8 / 512, 512>>>((float4 *)data, data);
    write_stream<<<WORDS / 32 / 512, 512>>>((float4 *)data);
    write_stream<<<WORDS / 4 / 512, 512>>>((float4 *)data);
    for (unsigned words = 1 << 20; words <= WORDS; words *= 32) {
        read_scattered<<<4096, 256>>>(data, data, words);
        write_scattered<<<4096, 256>>>(data, words);
    }
    for (int stride = 2; stride <= 32; stride *= 4)
        write_strided<<<4096, 256>>>(data, stride);
    return cudaDeviceSynchronize();
}
