// The stray index lands in another shared array.
// SAYS: at index [8][0], but first holds only 64 ints

__global__ void stray(int *data) {
    __shared__ int first[8][8], second[64];
    second[threadIdx.x] = 0;
    first[threadIdx.x + 1][0] = 1; // FAULT: out-of-bounds
    data[threadIdx.x] = second[threadIdx.x];
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    stray<<<1, 8>>>(data);
    cudaDeviceSynchronize();
}
