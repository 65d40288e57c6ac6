// An index wraps, so that only a large grid collides.
#include "common.h"

__global__ void add(int *to) { to[(blockIdx.x * blockDim.x + threadIdx.x) % 8192] += 1; } // race

int main() {
    int *to = begin();
    add<<<32, 256>>>(to);
    add<<<64, 256>>>(to);
    end(8192, [](int) { return 3; });
}
