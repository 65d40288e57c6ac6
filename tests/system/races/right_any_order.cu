// No race, but what is printed shows the order of the warps.
#include "common.h"

__device__ float total;

__global__ void show(int *count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&total, 1.0f / (1 + i));
    int slot = atomicAdd(count, 1);
    if (i % 500 == 0) printf("%d has slot %d\n", i, slot);
}

int main() {
    show<<<64, 128>>>(begin());
    float sum;
    cudaMemcpyFromSymbol(&sum, total, sizeof sum);
    printf("%.9g\n", sum);
    end(1, [](int) { return 64 * 128; });
}
