// Neither many calls between two launches nor many separate ranges hide their race.
__global__ void bump(int *data) { data[threadIdx.x]++; }
__global__ void stride(int *data) { data[2 * (blockIdx.x * blockDim.x + threadIdx.x)] = 1; }
__global__ void through_texture(int *out, cudaTextureObject_t texture, int shift) {
    out[threadIdx.x] = tex1Dfetch<int>(texture, threadIdx.x + shift); // FAULT: race
}

int main() {
    const int n = 1 << 17;
    int *data, *other;
    cudaStream_t one, two;
    cudaMalloc(&data, n * sizeof(int)), cudaMalloc(&other, 256 * sizeof(int));
    cudaMemset(data, 0, n * sizeof(int)), cudaMemset(other, 0, 256 * sizeof(int));
    cudaStreamCreate(&one), cudaStreamCreate(&two);

    bump<<<1, 1, 0, one>>>(data);
    for (int i = 0; i < 200; i++)
        bump<<<1, 1, 0, two>>>(other + i);
    bump<<<1, 1, 0, two>>>(data); // FAULT: race
    cudaDeviceSynchronize();

    stride<<<n / 512, 256, 0, one>>>(data);
    bump<<<1, 1, 0, two>>>(data + n - 1);
    bump<<<1, 1, 0, two>>>(data + n - 2); // FAULT: race
    cudaDeviceSynchronize();

    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear.devPtr = data;
    resource.res.linear.desc = cudaCreateChannelDesc<int>();
    resource.res.linear.sizeInBytes = 256 * sizeof(int);
    cudaTextureDesc description = {};
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &description, NULL);
    bump<<<1, 32, 0, one>>>(data);
    through_texture<<<1, 32, 0, two>>>(other, texture, 0); // FAULT: race
    cudaDeviceSynchronize();
    through_texture<<<1, 64>>>(data, texture, 1);
    cudaDeviceSynchronize();
}
