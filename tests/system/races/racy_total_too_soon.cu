// A kernel reads a total that other blocks still add to.
#include "common.h"

__global__ void share(int *shares) {
    if (threadIdx.x == 0) atomicAdd(&other[0], 1); // race
    __syncthreads();
    shares[blockIdx.x] = other[0]; // race
}

int main() {
    share<<<2000, 64>>>(begin());
    end(2000, [](int) { return 2000; });
}
