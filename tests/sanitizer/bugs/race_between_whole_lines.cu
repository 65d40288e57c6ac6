// Every block writes the same lines.
// SAYS: Whichever comes last wins

__global__ void fill(int *data) {
    data[threadIdx.x] = blockIdx.x; // FAULT: race
}

int main() {
    int *data;
    cudaMalloc(&data, 64 * sizeof(int));
    fill<<<2, 64>>>(data);
    cudaDeviceSynchronize();
}
