// Only the last blocks of a grid collide.
#include "common.h"

__global__ void add(int *total) {
    if (blockIdx.x >= 9990 && threadIdx.x == 0) *total += 1; // race
}

int main() {
    add<<<10000, 32>>>(begin());
    end(1, [](int) { return 10; });
}
