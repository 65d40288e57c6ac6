// The first race is within a warp, but a barrier would not end the one between blocks.
// SAYS: No barrier spans blocks: write to a second array

__global__ void blur(unsigned char *row, int width) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x > 0 && x < width - 1)
        row[x] = (row[x - 1] + row[x + 1]) / 2; // FAULT: race
}

int main() {
    unsigned char *row;
    cudaMalloc(&row, 200), cudaMemset(row, 1, 200);
    blur<<<4, 64>>>(row, 200);
    cudaDeviceSynchronize();
}
