// Small launches overlap in their streams, and large ones do not.
#include "stopwatch.h"

__global__ void work(float *out, int trips) {
    float x = threadIdx.x;
    for (int i = 0; i < trips; i++) x = sqrtf(x + 1);
    out[blockIdx.x * blockDim.x + threadIdx.x] = x;
}

int main() {
    float *out = start<float>(4 << 17);
    cudaStream_t streams[4];
    for (auto &stream : streams) cudaStreamCreate(&stream);
    MEASURE(for (int i = 0; i < 4; i++) work<<<2, 64, 0, streams[i]>>>(out + (i << 17), 3000));
    MEASURE(for (int i = 0; i < 4; i++) work<<<320, 256, 0, streams[i]>>>(out + (i << 17), 20));
}
