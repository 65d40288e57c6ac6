// memcpy in a kernel, to a named variable from somewhere else.
__device__ int kept[32];

__global__ void pass_on(int *data)
{
    __shared__ int tile[32];
    int t = threadIdx.x, own[2];
    data[t] = t;
    memcpy(&tile[t], &data[t], sizeof(int));
    memcpy(&own[t % 2], &tile[t], sizeof(int));
    memcpy(&kept[t], &own[t % 2], sizeof(int));
    assert(kept[t] == t);
}

int main()
{
    int *data;
    cudaMalloc(&data, 32 * sizeof(int));
    pass_on<<<1, 32>>>(data);
    return cudaDeviceSynchronize();
}
