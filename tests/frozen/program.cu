#include <stdio.h>

__global__ void count(int *total)
{
    __shared__ int seen;
    seen = threadIdx.x;
    atomicAdd(total, STEP);
}

int main(int argc, char **argv)
{
    int *total, result = 0;
    cudaMalloc(&total, sizeof(int));
    cudaMemcpy(total, &result, sizeof(int), cudaMemcpyHostToDevice);
    count<<<1, 64>>>(total);
    cudaMemcpy(&result, total, sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d %s\n", result, argv[argc - 1]);
    return argc > 1 ? 7 : 0;
}
