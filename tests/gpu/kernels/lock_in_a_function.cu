// Lanes, warps and blocks contend for one lock, inside calls.
#include <assert.h>

__device__ __noinline__ void acquire(int *lock) {
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    __threadfence();
}

__global__ void count(int *data) {
    acquire(&data[1]);
    *(volatile int *)data += 1;
    __threadfence();
    atomicExch(&data[1], 0);
    __syncthreads();
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    count<<<2, 40>>>(data);
    cudaDeviceSynchronize();
    assert(data[0] == 80);
}
