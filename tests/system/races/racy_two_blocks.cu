// Two blocks are enough to lose an update.
#include "common.h"

__global__ void add(int *total) { *total += 1; } // race

int main() {
    add<<<2, 1>>>(begin());
    end(1, [](int) { return 2; });
}
