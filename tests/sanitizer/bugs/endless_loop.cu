// The loop forgets its step.
// SAYS: thread 5 of block 0 can never leave

__global__ void forgetful(int *data) {
    int i = 0;
    while (i < 10 && threadIdx.x == 5) {} // FAULT: endless-loop
    data[threadIdx.x] = i;
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    forgetful<<<1, 64>>>(data);
    cudaDeviceSynchronize();
}
