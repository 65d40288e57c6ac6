// Returning from a helper is not returning from the kernel.

__device__ __noinline__ void wait_if_needed(int n) {
    if (threadIdx.x >= n) return;
    __syncthreads(); // FAULT: barrier
}

__global__ void caller(int *data) {
    wait_if_needed(10);
    data[threadIdx.x] = 1;
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    caller<<<1, 64>>>(data);
    cudaDeviceSynchronize();
}
