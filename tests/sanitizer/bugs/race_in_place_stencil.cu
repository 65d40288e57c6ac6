// Blocks read what their neighbours write.
// SAYS: No barrier spans blocks

__global__ void smooth(int *data) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int right = data[i + 1]; // FAULT: race
    __syncthreads();
    data[i] = right; // FAULT: race
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    smooth<<<2, 64>>>(data);
    cudaDeviceSynchronize();
}
