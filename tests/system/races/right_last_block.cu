// The last block to finish adds up what the others left.
#include "common.h"

__device__ unsigned finished;

__global__ void sum(int *total) {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        other[blockIdx.x] = blockIdx.x;
        __threadfence();
        is_last = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last) atomicAdd(total, other[threadIdx.x]);
}

int main() {
    sum<<<128, 128>>>(begin());
    end(1, [](int) { return 127 * 64; });
}
