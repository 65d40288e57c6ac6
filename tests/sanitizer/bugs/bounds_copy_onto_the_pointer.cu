// A stray & makes cudaMemcpy write 400 bytes over a pointer variable.
// SAYS: is there an & too many?
#include <stdio.h>
#include <stdlib.h>

__global__ void ones(float *out) { out[threadIdx.x] = 1; }

int main() {
    float *got = (float *)calloc(100, sizeof(float)), *out;
    cudaMalloc(&out, 100 * sizeof(float));
    ones<<<1, 100>>>(out);
    cudaMemcpy(&got, out, 100 * sizeof(float), cudaMemcpyDeviceToHost); // FAULT: out-of-bounds
    printf("%g\n", got[0]);
    return 0;
}
