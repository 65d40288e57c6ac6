// One launch, with the same arguments, is far slower when all its atomics meet.
#include "stopwatch.h"

__global__ void fill(int *values, int bins) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] = i % bins;
}

__global__ void histogram(const int *values, int *counts) {
    atomicAdd(&counts[values[blockIdx.x * blockDim.x + threadIdx.x]], 1);
}

int main() {
    const int n = 1 << 17;
    int *values = start<int>(2 * n), *counts = values + n;
    for (int bins = 65536; bins; bins /= 256) {
        fill<<<n / 256, 256>>>(values, bins);
        MEASURE(for (int i = 0; i < 3; i++) histogram<<<n / 256, 256>>>(values, counts));
    }
}
