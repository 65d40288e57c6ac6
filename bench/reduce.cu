// Tree reduction of 2^20 unsigned integers: divergence, barriers and many short blocks.
#include <stdio.h>

#ifndef N
#define N (1 << 20)
#endif
#define BLOCK 256

__global__ void reduce(const unsigned *in, unsigned *total) {
    __shared__ unsigned part[BLOCK];
    int t = threadIdx.x;
    part[t] = in[blockIdx.x * BLOCK + t];
    __syncthreads();
    for (int step = 1; step < BLOCK; step *= 2) {
        if (t % (2 * step) == 0) part[t] += part[t + step];
        __syncthreads();
    }
    if (t == 0) atomicAdd(total, part[0]);
}

int main() {
    unsigned *in, *total, sum;
    cudaMalloc(&in, N * sizeof(unsigned));
    cudaMalloc(&total, sizeof(unsigned));
    cudaMemset(in, 1, N * sizeof(unsigned));
    cudaMemset(total, 0, sizeof(unsigned));
    reduce<<<N / BLOCK, BLOCK>>>(in, total);
    cudaMemcpy(&sum, total, sizeof sum, cudaMemcpyDeviceToHost);
    printf("%u\n", sum);
    return 0;
}
