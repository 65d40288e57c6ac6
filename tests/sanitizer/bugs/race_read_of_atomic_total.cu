// The total is read before everyone has added to it.

__global__ void total(int *data) {
    __shared__ int sum;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    atomicAdd(&sum, 1); // FAULT: race
    if (threadIdx.x == 0) *data = sum; // FAULT: race
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    total<<<1, 64>>>(data);
    cudaDeviceSynchronize();
}
