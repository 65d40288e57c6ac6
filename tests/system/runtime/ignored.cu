__global__ void hello() { printf("FAILED: nothing waited for this\n"); }

int main() {
    float host[4], *device;
    cudaMalloc(&device, sizeof host);
    // stderr: ignored.cu:7:5: warning: cudaMemcpy failed with cudaErrorInvalidValue, which the program ignored
    cudaMemcpy(host, device, sizeof host, cudaMemcpyHostToDevice);
    hello<<<1, 2048>>>(); // stderr: a block has at most 1024 threads, not 2048
    cudaFree(device);
    cudaFree(device);     // stderr: already freed on line 9
    hello<<<1, 1>>>();    // stderr: call cudaDeviceSynchronize()
}
