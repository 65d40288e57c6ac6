// Whole warps sweep the array, and then one thread reads a word that another has just written.
// SAYS: thread 37 of block 0 writes

__global__ void sweep(int *data, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    data[i] += 1; // FAULT: race
    if (i == 100) *out = data[37]; // FAULT: race
}

int main() {
    int *data, *out;
    cudaMalloc(&data, 128 * sizeof(int));
    cudaMalloc(&out, sizeof(int));
    cudaMemset(data, 0, 128 * sizeof(int));
    sweep<<<2, 64>>>(data, out);
    cudaDeviceSynchronize();
}
