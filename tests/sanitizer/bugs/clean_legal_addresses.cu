// Idioms that look like overruns, and are none.
#include <algorithm>
#include <numeric>
#include <stdlib.h>

struct Packet {
    int count;
    int items[1];
};

struct Grid {
    int cells[2][4];
    int total;
};

__device__ int sum(const int *first, const int *end) {
    int total = 0;
    while (first != end)
        total += *first++;
    return total;
}

__global__ void flat(int *out) {
    __shared__ int tile[4][4], other[16];
    int t = threadIdx.x, own[2][2] = {};
    (&tile[0][0])[t] = t;
    other[t] = t;
    __syncthreads();
    out[t] = *(tile[0] + t) + ((int *)tile)[t] + sum(&tile[3][0], &tile[3][4]) +
             sum(other, other + 16) + sum(own[0], own[2]);
}

int main() {
    int *out;
    cudaMalloc(&out, 16 * sizeof(int));
    flat<<<1, 16>>>(out);
    Packet *packet = (Packet *)malloc(sizeof(Packet) + 7 * sizeof(int));
    for (int i = 0; i < 8; i++)
        packet->items[i] = i;
    Grid grid;
    std::fill(grid.cells[0], grid.cells[2], 1);
    return std::accumulate(&grid.cells[0][0], &grid.cells[2][0], 0) - 8;
}
