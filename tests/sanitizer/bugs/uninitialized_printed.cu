// A kernel prints what nothing wrote.
#include <stdio.h>

__global__ void show(int *data) {
    printf("%d\n", data[3]); // FAULT: uninitialized
}

int main() {
    int *data;
    cudaMallocManaged(&data, 256 * sizeof(int));
    show<<<1, 1>>>(data);
    cudaDeviceSynchronize();
}
