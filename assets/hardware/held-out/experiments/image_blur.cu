// Blurs an image of bytes or of floats in global memory, and one of floats through a texture.
#define SIDE 512

template <typename T>
__global__ void from_global(const T *in, float *out)
{
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    float sum = 0;
    for (int down = -2; down <= 2; down++)
        for (int right = -2; right <= 2; right++)
            sum += in[min(max(y + down, 0), SIDE - 1) * SIDE + min(max(x + right, 0), SIDE - 1)];
    out[y * SIDE + x] = sum * 0.04f;
}

__global__ void from_texture(cudaTextureObject_t in, float *out)
{
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    float sum = 0;
    for (int down = -2; down <= 2; down++)
        for (int right = -2; right <= 2; right++)
            sum += tex2D<float>(in, x + right + 0.5f, y + down + 0.5f);
    out[y * SIDE + x] = sum * 0.04f;
}

int main()
{
    float *in;
    cudaMalloc(&in, 2 * SIDE * SIDE * sizeof(float));
    cudaMemset(in, 0, 2 * SIDE * SIDE * sizeof(float));
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMallocArray(&resource.res.array.array, &format, SIDE, SIDE);
    cudaMemcpy2DToArray(resource.res.array.array, 0, 0, in, SIDE * sizeof(float),
                        SIDE * sizeof(float), SIDE, cudaMemcpyDeviceToDevice);
    cudaTextureDesc reading = {};
    reading.addressMode[0] = reading.addressMode[1] = cudaAddressModeClamp;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &reading, NULL);

    dim3 grid(SIDE / 16, SIDE / 16), block(16, 16);
    from_global<<<grid, block>>>((unsigned char *)in, in + SIDE * SIDE);
    from_global<<<grid, block>>>(in, in + SIDE * SIDE);
    from_texture<<<grid, block>>>(texture, in + SIDE * SIDE);
    return cudaDeviceSynchronize();
}
