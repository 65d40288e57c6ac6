// Each block reads what the one before it writes.
#include "common.h"

__global__ void extend(int *chain) {
    int before = chain[blockIdx.x];     // race
    chain[blockIdx.x + 1] = before + 1; // race
}

int main() {
    extend<<<64, 1>>>(begin());
    end(65, [](int i) { return i; });
}
