// In host code, a __device__ array's name is a host address.
// SAYS: cudaGetSymbolAddress
#include <stdio.h>

__device__ float totals[8];

__global__ void bump(float *values) {
    values[threadIdx.x] += 1; // FAULT: host-pointer
}

int main() {
    float first = 0;
    bump<<<1, 8>>>(totals);
    printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
    cudaMemcpyFromSymbol(&first, totals, sizeof first);
    printf("%g\n", first);
    return 0;
}
