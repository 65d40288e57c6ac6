// Bytes are written one by one, and read four at a time.
#include "common.h"

__global__ void pack(int *words) {
    __shared__ int tile[64];
    ((char *)tile)[threadIdx.x] = 1;                                                     // race
    if (threadIdx.x < 64) words[64 * blockIdx.x + threadIdx.x] = tile[63 - threadIdx.x]; // race
}

int main() {
    pack<<<16, 256>>>(begin());
    end(16 * 64, [](int) { return 0x01010101; });
}
