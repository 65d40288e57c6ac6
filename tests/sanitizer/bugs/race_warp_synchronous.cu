// The lanes of a warp need not run in step, volatile or not.
// SAYS: __syncwarp()

__global__ void neighbours(int *data) {
    __shared__ volatile int tile[32];
    tile[threadIdx.x] = threadIdx.x; // FAULT: race
    data[threadIdx.x] = tile[threadIdx.x ^ 1]; // FAULT: race
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    neighbours<<<1, 32>>>(data);
    cudaDeviceSynchronize();
}
