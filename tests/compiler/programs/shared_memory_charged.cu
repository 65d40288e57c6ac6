// Two kernels use one dynamic array. Each is charged only for its own static shared memory.
#include <assert.h>
#include <stdio.h>

extern __shared__ int scratch[];

__global__ void large(int *out) {
    __shared__ int table[8192];
    table[threadIdx.x] = scratch[threadIdx.x] = 1;
    *out = table[0] + scratch[0];
}

__global__ void small(int *out) {
    scratch[10000] = 3;
    *out = scratch[10000];
}

int main() {
    int *out;
    cudaMallocManaged(&out, sizeof *out);
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, small);
    assert(attributes.sharedSizeBytes == 0);
    large<<<1, 1, 4>>>(out);
    small<<<1, 1, 10001 * sizeof(int)>>>(out);
    assert(cudaDeviceSynchronize() == cudaSuccess && *out == 3);
    puts("done");
}
