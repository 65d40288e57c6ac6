// The pointer was never given memory.
// SAYS: null pointer

__global__ void fill(int *data) {
    data[threadIdx.x] = 1; // FAULT: out-of-bounds
}

int main() {
    fill<<<1, 8>>>(NULL);
    cudaDeviceSynchronize();
}
