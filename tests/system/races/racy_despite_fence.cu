// A fence does not make an update atomic.
#include "common.h"

__global__ void add(int *total) {
    __threadfence();
    if (threadIdx.x == 0) *total += 1; // race
    __threadfence();
}

int main() {
    add<<<32, 64>>>(begin());
    end(1, [](int) { return 32; });
}
