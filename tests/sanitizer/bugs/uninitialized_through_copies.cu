// Half of a host array is never set, and the state follows it across two copies.
// SAYS: at index 16
#include <stdlib.h>

__global__ void twice(int *data) {
    data[threadIdx.x] *= 2; // FAULT: uninitialized
}

int main() {
    int *host = (int *)malloc(32 * sizeof(int)), *first, *second;
    for (int i = 0; i < 16; i++) host[i] = i;
    cudaMalloc(&first, 32 * sizeof(int));
    cudaMalloc(&second, 32 * sizeof(int));
    cudaMemcpy(first, host, 32 * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemcpy(second, first, 32 * sizeof(int), cudaMemcpyDeviceToDevice);
    twice<<<1, 32>>>(second);
    cudaDeviceSynchronize();
}
