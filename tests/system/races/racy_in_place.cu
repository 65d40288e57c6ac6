// A kernel that is right with two arrays is later given one.
#include "common.h"

__global__ void mirror(const int *from, int *to) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int value = from[4095 - i]; // race
    to[i] = value + 1;          // race
}

int main() {
    int *values = begin(4096), *spare;
    cudaMalloc(&spare, 4096 * sizeof(int));
    for (int i = 0; i < 100; i++) mirror<<<16, 256>>>(values, spare);
    mirror<<<16, 256>>>(values, values);
    end(4096, [](int i) { return 4096 - i; });
}
