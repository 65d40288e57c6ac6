// Only one launch among many alike is given a stride that makes blocks overlap.
#include "common.h"

__global__ void add(int *to, int stride) { to[blockIdx.x * stride + threadIdx.x] += 1; } // race

int main() {
    int *to = begin();
    for (int i = 0; i < 200; i++) add<<<32, 128>>>(to, i == 190 ? 0 : 128);
    end(128, [](int) { return 199 + 32; });
}
