// The C library touches memory that the GPU is still at work on.
__global__ void fill(char *text) { text[threadIdx.x] = threadIdx.x < 31 ? 'a' + threadIdx.x % 26 : 0; }
void spoil(void *text) { *(char *)text = 'x'; } // FAULT: race

int main() {
    char *text, *pinned, *device, own[32] = {};
    cudaStream_t one, two;
    cudaMallocManaged(&text, 32), cudaMallocHost(&pinned, 32), cudaMalloc(&device, 32);
    cudaStreamCreate(&one), cudaStreamCreate(&two);
    memset(text, 0, 32), memset(pinned, 0, 32);

    fill<<<1, 32>>>(text);
    memcpy(own, text, 32); // FAULT: race
    cudaDeviceSynchronize();
    fill<<<1, 32>>>(text);
    printf("%s\n", text); // FAULT: race
    cudaDeviceSynchronize();
    fill<<<1, 32>>>(text);
    fwrite(text, 1, 31, stdout); // FAULT: race
    cudaDeviceSynchronize();
    cudaMemcpyAsync(device, pinned, 32, cudaMemcpyHostToDevice);
    memset(pinned, 1, 32); // FAULT: race
    cudaDeviceSynchronize();
    cudaMemcpyAsync(pinned, device, 32, cudaMemcpyDeviceToHost);
    printf("%d\n", memcmp(pinned, own, 32)); // FAULT: race
    cudaDeviceSynchronize();
    cudaMemcpyAsync(device, pinned, 32, cudaMemcpyHostToDevice, one);
    cudaLaunchHostFunc(two, spoil, pinned);
    cudaDeviceSynchronize();

    // One wait is missing, however many lines and launches meet.
    fill<<<1, 32>>>(text);
    fill<<<1, 32>>>(pinned);
    own[0] = text[0]; // FAULT: race
    own[1] = text[1];
    own[2] = pinned[2];
    cudaDeviceSynchronize();
}
