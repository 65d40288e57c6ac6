// A tile is filled again while it is read, by loads that the optimiser merges.
#include "common.h"

__global__ void sum_tiles(int *sums) {
    __shared__ int tile[64];
    int sum = 0;
    for (int round = 0; round < 4; round++) {
        tile[threadIdx.x] = round; // race
        __syncthreads();
        for (int k = 0; k < 64; k++) sum += tile[k]; // race
    }
    sums[blockIdx.x * 64 + threadIdx.x] = sum;
}

int main() {
    sum_tiles<<<2, 64>>>(begin());
    end(128, [](int) { return 6 * 64; });
}
