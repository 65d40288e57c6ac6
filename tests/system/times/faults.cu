// Managed pages fault several at a time.
#include "stopwatch.h"

__global__ void add(const float *x, float *y, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        y[i] += x[i];
}

int main() {
    const int n = 1 << 18;
    float *x = start<float>(1), *y;
    cudaMallocManaged(&x, n * sizeof(float));
    cudaMallocManaged(&y, n * sizeof(float));
    for (int i = 0; i < n; i += 1024) x[i] = y[i] = 1;
    MEASURE(add<<<16, 256>>>(x, y, n));
}
