// Each block waits for the one after it, so all must be resident together.
#include <assert.h>

__global__ void chain(int *values, int *ready) {
    int next = blockIdx.x + 1, sum = 0;
    if (next < gridDim.x) {
        while (((volatile int *)ready)[next] == 0) {
        }
        sum = values[next];
    }
    values[blockIdx.x] = sum + blockIdx.x;
    __threadfence();
    ((volatile int *)ready)[blockIdx.x] = 1;
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    chain<<<4, 1>>>(data, data + 4);
    cudaDeviceSynchronize();
    assert(data[0] == 6);
}
