// atomicAdd_block is atomic only within a block, also beside an ordinary atomic.
// SAYS: atomic only within one block
__global__ void own(int *counts) { atomicAdd_block(&counts[blockIdx.x], 1); }
__global__ void all(int *count) { atomicAdd_block(count, 1); } // FAULT: race
__global__ void mixed(int *count) {
    if (blockIdx.x == 0)
        atomicSub_block(count, 1);
    else
        atomicAdd(count, 1); // FAULT: race
}
__global__ void one(int *count) { atomicMax_block(count, threadIdx.x); }

int main() {
    int *counts;
    cudaStream_t streams[2];
    cudaMalloc(&counts, 64 * sizeof(int));
    cudaMemset(counts, 0, 64 * sizeof(int));
    own<<<64, 64>>>(counts);
    all<<<64, 32>>>(counts);
    mixed<<<2, 32>>>(counts);
    for (cudaStream_t &stream : streams) {
        cudaStreamCreate(&stream);
        one<<<1, 32, 0, stream>>>(counts); // FAULT: race
    }
    cudaDeviceSynchronize();
}
