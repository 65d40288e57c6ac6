// The programming guide's way of making an atomic out of atomicCAS.
#include <assert.h>

__global__ void triple(int *data) {
    int old = *data, assumed;
    do {
        assumed = old;
        old = atomicCAS(data, assumed, assumed + 3);
    } while (assumed != old);
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    triple<<<2, 40>>>(data);
    cudaDeviceSynchronize();
    assert(data[0] == 240);
}
