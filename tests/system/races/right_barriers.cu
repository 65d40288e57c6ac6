// One block passes values through global memory.
#include "common.h"

__global__ void rotate(int *values) {
    for (int round = 0; round < 40; round++) {
        int next = values[(threadIdx.x + 1) % 256];
        __syncthreads();
        values[threadIdx.x] = next;
        __syncthreads();
    }
}

int main() {
    rotate<<<1, 256>>>(begin(256));
    end(256, [](int i) { return (i + 40) % 256; });
}
