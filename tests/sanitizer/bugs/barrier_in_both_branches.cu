// Each half of the block has a barrier of its own.
// SAYS: All must reach the same one

__global__ void halves(int *data) {
    if (threadIdx.x < 32) {
        __syncthreads(); // FAULT: barrier
    } else {
        __syncthreads(); // FAULT: barrier
    }
    data[threadIdx.x] = 1;
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    halves<<<1, 64>>>(data);
    cudaDeviceSynchronize();
}
