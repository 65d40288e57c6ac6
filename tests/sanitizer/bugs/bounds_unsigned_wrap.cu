// threadIdx.x is unsigned.
// SAYS: go below zero

__global__ void left(int *data) {
    data[64 + threadIdx.x] = data[threadIdx.x - 1]; // FAULT: out-of-bounds
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    left<<<1, 32>>>(data);
    cudaDeviceSynchronize();
}
