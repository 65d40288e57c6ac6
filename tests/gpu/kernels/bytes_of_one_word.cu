// Threads own neighbouring bytes.
#include <assert.h>

__global__ void letters(char *text) {
    text[threadIdx.x] = -(int)threadIdx.x;
    __syncthreads();
    assert((signed char)text[99 - threadIdx.x] == (int)threadIdx.x - 99);
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    letters<<<1, 100>>>((char *)data);
    cudaDeviceSynchronize();
}
