// Bank conflicts, in all blocks or only in some.
#include "stopwatch.h"

template <int PAD> __global__ void columns(float *out, int first, int end) {
    __shared__ float tile[32][32 + PAD];
    int x = threadIdx.x, y = threadIdx.y;
    for (int row = y; row < 32; row += 8) tile[row][x] = x;
    __syncthreads();
    int row = blockIdx.x >= first && blockIdx.x < end ? x : 0;
    float sum = 0;
    for (int i = 0; i < 32; i++) sum += tile[row][(y + i) & 31];
    out[(blockIdx.x * 8 + y) * 32 + x] = sum;
}

int main() {
    float *out = start<float>(264 * 256);
    MEASURE(columns<0><<<264, dim3(32, 8)>>>(out, 0, 264));
    MEASURE(columns<1><<<264, dim3(32, 8)>>>(out, 0, 264));
    MEASURE(columns<0><<<264, dim3(32, 8)>>>(out, 41, 57));
}
