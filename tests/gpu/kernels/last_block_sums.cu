// The last block to finish adds up what the others left.
#include <assert.h>

__global__ void sum(int *parts, unsigned *finished) {
    __shared__ bool is_last;
    parts[1 + blockIdx.x * blockDim.x + threadIdx.x] = 1;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) is_last = atomicInc(finished, gridDim.x) == gridDim.x - 1;
    __syncthreads();
    if (is_last)
        for (int block = 0; block < gridDim.x; block++)
            atomicAdd(parts, parts[1 + block * blockDim.x + threadIdx.x]);
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    sum<<<6, 40>>>(data, (unsigned *)data + 255);
    cudaDeviceSynchronize();
    assert(data[0] == 240);
}
