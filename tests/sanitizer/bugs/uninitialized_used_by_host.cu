// The kernel only copies the value; the host prints it.
// SAYS: the host uses it
#include <stdio.h>

__global__ void copy(int *data) {
    __shared__ int tile[32];
    if (threadIdx.x < 8) tile[threadIdx.x] = 1;
    __syncthreads();
    data[threadIdx.x] = tile[threadIdx.x]; // FAULT: uninitialized
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    cudaMemset(data, 0, 256 * sizeof(int));
    copy<<<1, 32>>>(data);
    cudaDeviceSynchronize();
    printf("%d\n", data[20]);
}
