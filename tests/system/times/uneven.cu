// One heavy block, wherever it is; a few of them; and one block more than a wave.
#include "stopwatch.h"

__global__ void iterate(float *out, int every, int at, int heavy) {
    float x = threadIdx.x;
    for (int i = blockIdx.x % every == at ? heavy : 4; i > 0; i--) x = sqrtf(x + 1);
    out[blockIdx.x * blockDim.x + threadIdx.x] = x;
}

int main() {
    float *out = start<float>(2000 * 64);
    MEASURE(iterate<<<2000, 64>>>(out, 2000, 0, 5000));
    MEASURE(iterate<<<2000, 64>>>(out, 2000, 1913, 5000));
    MEASURE(iterate<<<2000, 64>>>(out, 97, 5, 500));
    MEASURE(iterate<<<641, 32>>>(out, 1, 0, 100));
}
