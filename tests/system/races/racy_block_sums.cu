// Blocks add to one word with no atomic.
#include "common.h"

__global__ void sum(int *total) {
    __shared__ int part[64];
    int t = threadIdx.x;
    part[t] = 1;
    __syncthreads();
    for (int step = 32; step; step /= 2) {
        if (t < step) part[t] += part[t + step];
        __syncthreads();
    }
    if (t == 0) *total += part[0]; // race
}

int main() {
    sum<<<256, 64>>>(begin());
    end(1, [](int) { return 256 * 64; });
}
