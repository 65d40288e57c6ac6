// The other lanes wait at a barrier instead.

__global__ void stuck(int *data) {
    if (threadIdx.x < 8) __syncwarp(); // FAULT: bad-mask
    __syncthreads();
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    stuck<<<1, 32>>>(data);
    cudaDeviceSynchronize();
}
