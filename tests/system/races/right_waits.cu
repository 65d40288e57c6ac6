// Ways to wait for a flag that guards no data, and so needs no fence.
#include "common.h"

__device__ bool is_up(volatile int *flag) {
    if (*flag) return true;
    return false;
}

__global__ void wait(volatile int *flags, int way) {
    __shared__ int seen;
    if (blockIdx.x == 0) {
        if (threadIdx.x == 0) flags[0] = 1, flags[1] = 1;
        return;
    }
    // Each way spells its flag differently, so that none is taken for a part of another.
    if (way == 0) while (!*flags);
    if (way == 1) for (int up = flags[0]; !up;) up = flags[0];
    if (way == 2) while (!is_up(flags));
    if (way == 3) for (;;) if (flags[way - 3] == 1) break;
    if (way == 4) for (bool up = false; !up;) if (flags[way - 4]) up = true;
    if (way == 5) for (int a = 0; a < 2; a++) while (flags[a] == 0);
    if (way == 6) for (int b = 1; b >= 0;) { if (flags[b] == 0) continue; b--; }
    if (way == 7) for (int up = 0; up < 2;) { up = 0; for (int c = 0; c < 2; c++) up += flags[c]; }
    if (way == 8) for (int tries = 0; tries < 100000 && !flags[way - 8]; tries++);
    if (way == 9) for (;;) { volatile int *last = flags + 1; if (*last) return; }
    if (way == 10) for (int d = 0; d < 2;) d += flags[d];
    while (way == 11) {
        if (threadIdx.x == 0) seen = flags[1];
        __syncthreads();
        int up = seen;
        __syncthreads();
        if (up) break;
    }
}

int main() {
    int *flags = begin();
    for (int way = 0; way < 12; way++) wait<<<2, 32>>>(flags + 2 * way, way);
    end(24, [](int) { return 1; });
}
