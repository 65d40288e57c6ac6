// An int index wraps below zero. The message gives the index and asks about overflow.
// SAYS: at index -1919287296
// SAYS: did an int overflow
#include <stdio.h>

__global__ void pick(const float *table, int row, int width, float *out) {
    int at = row * width + threadIdx.x;
    out[threadIdx.x] = table[at]; // FAULT: out-of-bounds
}

int main() {
    const size_t rows = 300000, width = 8192;
    float *table, *out;
    cudaMalloc(&table, rows * width * sizeof(float));
    cudaMalloc(&out, 32 * sizeof(float));
    pick<<<1, 32>>>(table, 290000, width, out);
    printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
    return 0;
}
