// The only launch is refused, so no kernel code was checked.
// SAYS: None of its threads ran
#include <stdio.h>

__global__ void bump(float *values) { values[blockIdx.x * blockDim.x + threadIdx.x] += 1; }

int main() {
    const int n = 1 << 19;
    float *values;
    cudaMalloc(&values, 4);
    bump<<<256, n / 256>>>(values); // FAULT: refused-call
    cudaDeviceSynchronize();
    return 0;
}
