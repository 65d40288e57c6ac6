// Some threads go round once more than others.
// SAYS: carries on to line 9

__global__ void uneven(int *data, int n) {
    int sum = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        __syncthreads(); // FAULT: barrier
    }
    data[threadIdx.x] = sum;
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    uneven<<<1, 64>>>(data, 100);
    cudaDeviceSynchronize();
}
