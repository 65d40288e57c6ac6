// The access that races is neither the first nor the last to its word.
__global__ void lanes(int *out) {
    __shared__ int value;
    if (threadIdx.x == 0)
        value = 1;
    __syncthreads();
    out[threadIdx.x] = value;
    if (threadIdx.x != 7)
        __syncwarp(~(1u << 7));
    if (threadIdx.x == 0)
        value = 2; // FAULT: race
}

__global__ void blocks(int *value, int *out, unsigned *count) {
    out[blockIdx.x] = *value;
    if (blockIdx.x != 3)
        __threadfence();
    if (atomicInc(count, 100) == gridDim.x - 1)
        *value = 2; // FAULT: race
}

__global__ void bytes(int *out) {
    __shared__ char flags[4];
    if (threadIdx.x < 4)
        flags[threadIdx.x] = 1;
    if (threadIdx.x == 32)
        *out = flags[1]; // FAULT: race
}

int main() {
    int *data;
    cudaMalloc(&data, 64 * sizeof(int));
    cudaMemset(data, 0, 64 * sizeof(int));
    lanes<<<1, 32>>>(data);
    blocks<<<8, 1>>>(data + 40, data, (unsigned *)data + 41);
    bytes<<<1, 64>>>(data);
    cudaDeviceSynchronize();
}
