// Adds two vectors of 2^20 floats: global memory and thread start-up.
#include <stdio.h>

#ifndef N
#define N (1 << 20)
#endif

__global__ void vector_add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

int main() {
    float *a, *b, *c, last;
    cudaMalloc(&a, N * sizeof(float));
    cudaMalloc(&b, N * sizeof(float));
    cudaMalloc(&c, N * sizeof(float));
    cudaMemset(a, 0x40, N * sizeof(float));
    cudaMemset(b, 0x41, N * sizeof(float));
    vector_add<<<N / 256, 256>>>(a, b, c, N);
    cudaMemcpy(&last, c + N - 1, sizeof last, cudaMemcpyDeviceToHost);
    printf("%.3f\n", last);
    return 0;
}
