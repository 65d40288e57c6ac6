// The lock is never released.
// SAYS: nothing will change

__global__ void selfish(int *data) {
    while (atomicCAS(data, 0, 1) != 0) {} // FAULT: deadlock
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    selfish<<<2, 32>>>(data);
    cudaDeviceSynchronize();
}
