// Atomics alone put nothing else in order.
// SAYS: is a __threadfence() missing

__global__ void count(int *data) {
    while (atomicCAS(&data[1], 0, 1) != 0) {
    }
    data[0]++; // FAULT: race
    atomicExch(&data[1], 0);
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    count<<<4, 1>>>(data);
    cudaDeviceSynchronize();
}
