// A lock, and a loop around atomicCAS.
#include "common.h"

__device__ int lock;

__global__ void add(int *totals) {
    if (threadIdx.x) return;
    while (atomicCAS(&lock, 0, 1)) {}
    __threadfence();
    totals[0] += 1;
    __threadfence();
    atomicExch(&lock, 0);
}

__global__ void add_by_swap(int *total) {
    int old = *total, assumed;
    do old = atomicCAS(total, assumed = old, old + 1);
    while (old != assumed);
}

int main() {
    int *totals = begin();
    add<<<16, 32>>>(totals);
    add_by_swap<<<4, 4>>>(totals + 1);
    end(2, [](int) { return 16; });
}
