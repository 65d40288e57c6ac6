// A fence for the block says nothing to other blocks.

__global__ void pass(int *data) {
    if (blockIdx.x == 0) {
        data[0] = 7; // FAULT: race
        __threadfence_block();
        atomicExch(&data[1], 1);
    } else {
        while (atomicAdd(&data[1], 0) == 0) {
        }
        data[2] = data[0]; // FAULT: race
    }
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    pass<<<2, 1>>>(data);
    cudaDeviceSynchronize();
}
