// A warp passes values through shared memory, in step.
#include "common.h"

__global__ void sum(int *totals) {
    __shared__ int part[64];
    int t = threadIdx.x;
    part[t] = 1;
    __syncthreads();
    if (t >= 32) return;
    for (int step = 32; step; step /= 2) {
        int sum = part[t] + part[t + step];
        __syncwarp();
        part[t] = sum;
        __syncwarp();
    }
    if (t == 0) totals[blockIdx.x] = part[0];
}

int main() {
    sum<<<40, 64>>>(begin());
    end(40, [](int) { return 64; });
}
