// Atomics add to whatever was there.
// SAYS: cudaMemset

__global__ void histogram(int *data) {
    atomicAdd(&data[threadIdx.x % 4], 1); // FAULT: uninitialized
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    histogram<<<1, 32>>>(data);
    cudaDeviceSynchronize();
}
