// cudaMemcpy has ended when it returns, wherever the managed memory on either side happens to lie.
#include "expect.h"

int main() {
    int *managed, *device, value = 5;
    cudaMallocManaged(&managed, 4);
    cudaMalloc(&device, 4);
    cudaMemcpy(device, &value, 4, cudaMemcpyHostToDevice);
    OK(cudaMemcpy(managed, device, 4, cudaMemcpyDeviceToHost));
    EXPECT(*managed == 5);
}
