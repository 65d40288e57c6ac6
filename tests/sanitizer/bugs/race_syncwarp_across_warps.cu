// __syncwarp does not reach the next warp.

__global__ void across(int *data) {
    __shared__ char tile[64];
    tile[threadIdx.x] = 1; // FAULT: race
    __syncwarp();
    data[threadIdx.x] = tile[threadIdx.x ^ 32]; // FAULT: race
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    across<<<1, 64>>>(data);
    cudaDeviceSynchronize();
}
