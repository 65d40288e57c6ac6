// Everyone raises the same flag.
// SAYS: note: [race]

__global__ void raise_flag(int *data) {
    *data = 1;
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    raise_flag<<<2, 64>>>(data);
    cudaDeviceSynchronize();
}
