// The host goes on without waiting for what it has started.
__managed__ int total;
__global__ void twice(float *data) { data[threadIdx.x] *= 2; }
__global__ void count() { atomicAdd(&total, 1); }

int main()
{
    count<<<1, 32>>>();    // FAULT: race
    printf("%d\n", total); // FAULT: race
    cudaDeviceSynchronize();

    float *data, *pinned, sum = 0;
    cudaMallocManaged(&data, 32 * sizeof(float));
    cudaMallocHost(&pinned, 32 * sizeof(float));
    for (int i = 0; i < 32; i++)
        data[i] = pinned[i] = i;
    twice<<<1, 32>>>(data);           // FAULT: race
    for (int i = 0; i < 1000000; i++) // Long enough for it to end, but that is luck.
        sum += pinned[i % 32];
    printf("%f\n", sum + data[3]); // FAULT: race
    // SAYS: the host on line 20 reads data at index 3, and the launch of twice on line 17 in the default stream writes it
    // SAYS: is a cudaDeviceSynchronize() missing

    cudaMalloc(&data, 32 * sizeof(float));
    cudaMemcpyAsync(data, pinned, 32 * sizeof(float), cudaMemcpyDefault); // FAULT: race
    pinned[5] = 0;                                                        // FAULT: race
}
