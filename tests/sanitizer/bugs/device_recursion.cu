// A thread has room for 1024 calls.
// SAYS: 1024 calls deep
#include <assert.h>

__device__ int depth(int n) {
    return n == 1 ? 1 : depth(n - 1) + 1; // FAULT: stack-overflow
}

__global__ void deep(int *data, int n) {
    *data = depth(n);
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    deep<<<1, 1>>>(data, 1024);
    cudaDeviceSynchronize();
    assert(*data == 1024);
    deep<<<1, 1>>>(data, 1025);
    cudaDeviceSynchronize();
}
