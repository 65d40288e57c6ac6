// A sum over a warp of which a third has returned.
// SAYS: which takes no part

__global__ void total(int *data, int n) {
    if (threadIdx.x >= n) return;
    int sum = threadIdx.x;
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, step); // FAULT: bad-mask
    if (threadIdx.x == 0) *data = sum;
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    total<<<1, 32>>>(data, 20);
    cudaDeviceSynchronize();
}
