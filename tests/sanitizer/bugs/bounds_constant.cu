// A table in constant memory is too short.
// SAYS: table holds only 4 ints

__constant__ int table[4], next[4];

__global__ void look_up(int *data) {
    data[threadIdx.x] = table[threadIdx.x] + next[0]; // FAULT: out-of-bounds
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    look_up<<<1, 8>>>(data);
    cudaDeviceSynchronize();
}
