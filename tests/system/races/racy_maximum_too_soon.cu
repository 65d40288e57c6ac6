// A kernel uses a maximum that other blocks still raise.
#include "common.h"

__global__ void gap(int *gaps) {
    atomicMax(&other[0], blockIdx.x); // race
    __syncthreads();
    if (threadIdx.x == 0) gaps[blockIdx.x] = other[0] - blockIdx.x; // race
}

int main() {
    gap<<<2000, 32>>>(begin());
    end(2000, [](int i) { return 1999 - i; });
}
