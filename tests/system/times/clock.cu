// What a kernel does with a clock or a lock depends on time itself.
#include "stopwatch.h"

__device__ __noinline__ long long now() { return clock64(); }

__global__ void clear(int *data) { data[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

__global__ void chase(int *next, long long *cycles) {
    long long before = now();
    int at = 0;
    for (int i = 0; i < 200; i++) at = next[at + 32 * i];
    next[0] = at;
    *cycles = now() - before;
}

__global__ void locked(int *lock, volatile int *total) {
    while (atomicCAS(lock, 0, 1)) {}
    __threadfence();
    *total += 1;
    __threadfence();
    atomicExch(lock, 0);
}

int main() {
    int *data = start<int>(1 << 21);
    long long cycles;
    clear<<<32, 256>>>(data);
    chase<<<1, 1>>>(data, (long long *)data + 8192);
    cudaMemcpy(&cycles, (long long *)data + 8192, sizeof cycles, cudaMemcpyDeviceToHost);
    printf("%lld\n", cycles);
    MEASURE(locked<<<80, 1>>>(data, data + 64));
}
