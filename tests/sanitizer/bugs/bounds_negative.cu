// The first thread has no left neighbour.
// SAYS: at index -1

__global__ void left(int *data) {
    int i = threadIdx.x;
    data[64 + i] = data[i - 1]; // FAULT: out-of-bounds
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    left<<<1, 32>>>(data);
    cudaDeviceSynchronize();
}
