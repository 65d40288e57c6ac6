// Long launches of a few warps, whose time is latency. Some have phases, or managed memory.
#include <stdio.h>

__global__ void add(const float *x, float *y, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        y[i] += x[i];
}

__global__ void link(int *next, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    next[i] = (i + 1056) % n;
}

__global__ void chase(int *next, int steps) {
    int at = 0;
    for (int i = 0; i < steps; i++) at = next[at];
    next[1] = at;
}

__global__ void phases(float *data, int first, int second) {
    float x = threadIdx.x;
    for (int i = 0; i < first; i++) x = x * 0.5f + 1;
    for (int i = 0; i < second; i++) x += data[(i * 4096 + (int)x * 32) % (1 << 22)];
    data[threadIdx.x] = x;
}

__global__ void sort(int *data, int n) {
    __shared__ int keys[1024];
    int t = threadIdx.x;
    keys[t] = data[t] * 7919 % 1009, keys[t + 512] = t * 31 % 997;
    for (int round = 0; round < n; round++) {
        __syncthreads();
        int i = 2 * t + round % 2;
        if (i + 1 < 1024 && keys[i] > keys[i + 1]) {
            int larger = keys[i];
            keys[i] = keys[i + 1], keys[i + 1] = larger;
        }
    }
    data[t] = keys[t];
}

int main() {
    const int n = 1 << 22;
    float *x, *y;
    cudaMalloc(&x, n * sizeof(float));
    cudaMalloc(&y, n * sizeof(float));
    add<<<1, 1>>>(x, y, n / 32);
    add<<<1, 256>>>(x, y, n);
    add<<<16, 256>>>(x, y, n);
    add<<<133, 1024>>>(x, y, n);
    for (int size = 1 << 12; size <= n; size *= 8) {
        link<<<size / 256, 256>>>((int *)x, size);
        chase<<<1, 1>>>((int *)x, 200000);
    }
    phases<<<1, 64>>>(y, 200000, 5000);
    phases<<<4, 256>>>(y, 3000, 20000);
    sort<<<1, 512>>>((int *)x, 4000);
    cudaMallocManaged(&x, n);
    cudaMallocManaged(&y, n);
    for (int blocks = 1; blocks <= 4096; blocks *= 16) {
        for (int i = 0; i < n / 4; i += 1024) x[i] = y[i] = 1;
        add<<<blocks, 256>>>(x, y, n / 4);
    }
    cudaMallocHost(&x, n);
    cudaMalloc(&y, n);
    for (int blocks = 1; blocks <= 4096; blocks *= 16) add<<<blocks, 256>>>(x, y, n / 4);
}
