// Launches that are all latency, in the GPU's memory, in managed memory and in the host's.
#include "stopwatch.h"

__global__ void twice(float *data, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) data[i] *= 2;
}

int main() {
    const int n = 1 << 18;
    float *data = start<float>(n);
    MEASURE(twice<<<1, 1>>>(data, n / 4));
    MEASURE(twice<<<1, 256>>>(data, n));
    cudaMallocManaged(&data, n * sizeof(float));
    for (int i = 0; i < n; i += 1024) data[i] = 1;
    MEASURE(twice<<<1, 1024>>>(data, n));
    cudaMallocHost(&data, n * sizeof(float));
    MEASURE(twice<<<1, 256>>>(data, n));
}
