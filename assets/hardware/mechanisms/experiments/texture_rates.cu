// A texture read's latency, and its rate with lanes along a row or down a column of the image.
#define SIDE 256

__global__ void chain(cudaTextureObject_t image, float *out)
{
    float x = threadIdx.x;
#pragma unroll 8
    for (int s = 0; s < 256; s++)
        x += tex2D<float>(image, x, 0);
    out[threadIdx.x] = x;
}

__global__ void sweep(cudaTextureObject_t image, float *out, float across, float down)
{
    float x = threadIdx.x % 32 * across, y = threadIdx.x % 32 * down, sum = 0;
#pragma unroll 8
    for (int s = 0; s < 128; s++)
        sum += tex2D<float>(image, x + s, y);
    out[threadIdx.x] = sum;
}

int main()
{
    static float zeros[SIDE * SIDE];
    float *out;
    cudaMalloc(&out, 4096);
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    cudaMallocArray(&resource.res.array.array, &format, SIDE, SIDE);
    cudaMemcpy2DToArray(resource.res.array.array, 0, 0, zeros, SIDE * 4, SIDE * 4, SIDE,
                        cudaMemcpyHostToDevice);
    cudaTextureDesc description = {};
    cudaTextureObject_t image;
    cudaCreateTextureObject(&image, &resource, &description, NULL);
    chain<<<1, 32>>>(image, out);
    sweep<<<1, 1024>>>(image, out, 1, 0);
    sweep<<<1, 1024>>>(image, out, 0, 1);
    sweep<<<1, 1024>>>(image, out, 0, 8);
    return cudaDeviceSynchronize();
}
