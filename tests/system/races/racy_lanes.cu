// The lanes of one warp lose updates too.
#include "common.h"

__global__ void add(int *total) { *total += 1; } // race

int main() {
    add<<<1, 32>>>(begin());
    end(1, [](int) { return 32; });
}
