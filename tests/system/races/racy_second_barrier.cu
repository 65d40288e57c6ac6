// A tile is filled again while other warps still read it.
#include "common.h"

__global__ void sum_tiles(int *values) {
    __shared__ int tile[256];
    int t = threadIdx.x, sum = 0;
    for (int round = 0; round < 4; round++) {
        tile[t] = round; // race
        __syncthreads();
        for (int k = 0; k < 32; k++) sum += tile[(t + 8 * k) % 256]; // race
    }
    values[blockIdx.x * 256 + t] = sum;
}

int main() {
    sum_tiles<<<4, 256>>>(begin());
    end(1024, [](int) { return 6 * 32; });
}
