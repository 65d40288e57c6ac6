// Scattered updates of bytes.
#include "common.h"

__global__ void count(unsigned char *bins) {
    bins[(blockIdx.x * 7 + threadIdx.x * 3) % 256]++; // race
}

int main() {
    count<<<100, 256>>>((unsigned char *)begin());
    end(64, [](int) { return 100 * 0x01010101; });
}
