// Launches that overlap in streams, thousands of tiny ones, and kernels that watch a clock or a lock.
#include <stdio.h>

__global__ void work(float *out, int trips) {
    float x = threadIdx.x;
    for (int i = 0; i < trips; i++) x = sqrtf(x + 1);
    out[blockIdx.x * blockDim.x + threadIdx.x] = x;
}

__global__ void scale(float *data) { data[blockIdx.x * blockDim.x + threadIdx.x] *= 2; }

__global__ void clocked(float *data, long long *cycles) {
    long long start = clock64();
    float sum = 0;
    for (int i = 0; i < 64; i++) sum += data[(blockIdx.x * 64 + i) * 256 + threadIdx.x];
    data[threadIdx.x] = sum;
    __syncthreads();
    if (blockIdx.x == 3 && threadIdx.x == 0) *cycles = clock64() - start;
}

__global__ void locked(int *lock, volatile int *total) {
    if (threadIdx.x != 0) return;
    while (atomicCAS(lock, 0, 1)) {}
    *total += 1;
    __threadfence();
    atomicExch(lock, 0);
}

template <class Job> void measure(const char *name, Job job) {
    cudaEvent_t start, stop;
    float ms;
    cudaEventCreate(&start), cudaEventCreate(&stop), cudaEventRecord(start);
    job();
    cudaEventRecord(stop), cudaEventSynchronize(stop), cudaEventElapsedTime(&ms, start, stop);
    printf("time %s %f\n", name, 1000 * ms);
}

int main() {
    const int n = 1 << 22;
    float *data;
    long long *cycles, host_cycles;
    cudaStream_t streams[8];
    cudaMalloc(&data, n * sizeof(float));
    cudaMalloc(&cycles, sizeof *cycles);
    for (auto &stream : streams) cudaStreamCreate(&stream);
    measure("sweep", [&] { for (int i = 0; i < 8; i++) scale<<<n / 512, 512>>>(data); });
    measure("tiny", [&] { for (int i = 0; i < 3000; i++) scale<<<1 + i % 7, 64>>>(data); });
    measure("short", [&] { for (int i = 0; i < 500; i++) work<<<2, 64>>>(data, 300); });
    int shapes[][3] = {{1, 32, 20000}, {40, 256, 1000}, {132, 32, 2000}, {100, 1024, 200},
                       {600, 256, 100}, {3000, 128, 50}};
    for (auto &s : shapes)
        for (int count = 3; count <= 8; count += 5)
            measure("streams", [&] {
                for (int i = 0; i < count; i++)
                    work<<<s[0], s[1], 0, streams[i]>>>(data + i * n / 8, s[2]);
            });
    clocked<<<256, 256>>>(data, cycles);
    cudaMemcpy(&host_cycles, cycles, sizeof host_cycles, cudaMemcpyDeviceToHost);
    printf("time clock64 %lld\n", host_cycles);
    cudaMemset(data, 0, 1024);
    measure("lock", [&] { locked<<<200, 32>>>((int *)data, (int *)data + 64); });
}
