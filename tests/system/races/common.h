// Every program here is built several ways. With LATE it is large before its own launches begin.
#include <stdio.h>
#include <time.h>

enum { SIZE = 1 << 16 };
__device__ int data[SIZE], other[SIZE];
int result[SIZE];

__global__ void idle() {}

__global__ void count_up(int *to) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    to[i] = i;
}

int *begin(int counted = 0) {
    printf("begun\n");
#ifdef CLOCK
    clock();
#endif
#ifdef LATE
    for (int i = 0; i < 600; i++) idle<<<1, 1>>>();
#endif
    int *address;
    cudaGetSymbolAddress((void **)&address, data);
    if (counted) count_up<<<counted / 256, 256>>>(address);
    return address;
}

// Compares the first `count` of `data` with what the program was meant to give.
template <class Ideal> void end(int count, Ideal ideal) {
    cudaMemcpyFromSymbol(result, data, count * sizeof(int));
    unsigned wrong = 0, hash = 0;
    for (int i = 0; i < count; i++) wrong += result[i] != ideal(i), hash = 31 * hash + result[i];
    printf("%s %u\n", wrong ? "wrong" : "ideal", hash);
}
