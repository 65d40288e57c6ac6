// Warps read a tile that earlier warps may not have filled.
#include "common.h"

__global__ void shift(int *values) {
    __shared__ int tile[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    tile[t] = values[i];                    // race
    if (t >= 32) values[i] = tile[t - 32];  // race
}

int main() {
    shift<<<64, 256>>>(begin(16384));
    end(16384, [](int i) { return i % 256 >= 32 ? i - 32 : i; });
}
