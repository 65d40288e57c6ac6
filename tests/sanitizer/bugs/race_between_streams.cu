// Each pair is in two streams, and nothing makes one wait for the other.
__global__ void fill(float *out, float value) { out[threadIdx.x] = value; }
__global__ void scale(float *data) { data[threadIdx.x] *= 2; }
__global__ void count(float *total) { atomicAdd(total, 1); }

int main()
{
    float *data, *host;
    cudaStream_t one, two, loose;
    cudaMalloc(&data, 128 * sizeof(float));
    cudaMallocHost(&host, 128 * sizeof(float));
    cudaMemset(data, 0, 128 * sizeof(float));
    cudaStreamCreate(&one);
    cudaStreamCreate(&two);
    cudaStreamCreateWithFlags(&loose, cudaStreamNonBlocking);

    scale<<<1, 64, 0, one>>>(data + 64); // FAULT: race
    for (int i = 0; i < 1000000; i++)    // Long enough for it to end, but that is luck.
        host[i % 64] = i;
    cudaMemcpyAsync(host, data + 96, 128, cudaMemcpyDeviceToHost, two); // FAULT: race
    // SAYS: the copy on line 20 in stream 2 reads data from index 96 to 127, and the launch of scale on line 17 in stream 1 writes it
    cudaDeviceSynchronize();

    for (int i = 0; i < 2; i++)
        fill<<<1, 32, 0, i ? one : two>>>(data, i + 1); // FAULT: race
    cudaDeviceSynchronize();

    cudaMemset(data, 0, sizeof(float)); // FAULT: race
    count<<<1, 32, 0, loose>>>(data);   // FAULT: race
    cudaDeviceSynchronize();

    cudaEvent_t early;
    cudaEventCreate(&early);
    cudaEventRecord(early, one);
    cudaMemcpyAsync(data, host, 128, cudaMemcpyHostToDevice, one); // FAULT: race
    cudaStreamWaitEvent(two, early);
    scale<<<1, 32, 0, two>>>(data); // FAULT: race
    cudaDeviceSynchronize();

    cudaMemsetAsync(data, 1, 128, one);      // FAULT: race
    cudaMemsetAsync(data + 30, 2, 128, two); // FAULT: race
    cudaDeviceSynchronize();
}
