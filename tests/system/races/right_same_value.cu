// Many threads raise one flag, and neighbours write the bytes of one word.
#include "common.h"

__global__ void mark(int *flags) {
    flags[0] = 0x01010101;
    ((char *)(flags + 1))[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

int main() {
    mark<<<20, 50>>>(begin());
    end(251, [](int) { return 0x01010101; });
}
