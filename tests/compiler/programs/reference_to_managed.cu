// A kernel may take a reference to managed memory, and gets no warning for it.
#include "check.h"

__global__ void bump(int &total) { total += 2; }

int main()
{
    int *total;
    cudaMallocManaged(&total, sizeof *total);
    *total = 40;
    bump<<<1, 1>>>(*total);
    cudaDeviceSynchronize();
    CHECK(*total == 42);
    printf("done\n");
}
