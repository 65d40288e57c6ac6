// Each program prints the checks that fail, then "done".
#pragma once
#include <stdio.h>

#define CHECK(...) ((__VA_ARGS__) ? 0 : printf("line %d: %s\n", __LINE__, #__VA_ARGS__))
#define BOTH __host__ __device__

// Runs a function on the host and in a kernel.
#define RUN_ON_BOTH_SIDES(function)          \
    __global__ void kernel() { function(); } \
    int main()                               \
    {                                        \
        function();                          \
        kernel<<<1, 1>>>();                  \
        cudaDeviceSynchronize();             \
        printf("done\n");                    \
    }
