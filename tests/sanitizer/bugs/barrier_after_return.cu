// Threads that return earn only a note.
// SAYS: note: [barrier] in early, thread 40 of block 0 ends without reaching

__global__ void early(int *data) {
    __shared__ int tile[40];
    if (threadIdx.x >= 40) {
        data[threadIdx.x] = -1;
        return;
    }
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    data[threadIdx.x] = tile[39 - threadIdx.x];
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    early<<<1, 64>>>(data);
    cudaDeviceSynchronize();
}
