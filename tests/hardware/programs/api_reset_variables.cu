// cudaDeviceReset gives the GPU's variables their first values again.
#include <stdio.h>

__device__ int counter = 5, zeroed;
__constant__ int scale = 2;

__global__ void bump() {
    counter += scale;
    zeroed++;
    printf("%d %d\n", counter, zeroed);
}

int main() {
    int ten = 10;
    cudaMemcpyToSymbol(scale, &ten, 4);
    bump<<<1, 1>>>();
    cudaDeviceReset();
    bump<<<1, 1>>>();
    cudaDeviceSynchronize();
}
