#include <stdio.h>

__global__ void nothing() {}

// A small program is timed in full, so each begins with a long sweep of launches.
template <class T> T *start(int count) {
    for (int i = 0; i < 120; i++) nothing<<<1, 1>>>();
    T *data;
    cudaMalloc(&data, count * sizeof(T));
    cudaMemset(data, 0, count * sizeof(T));
    return data;
}

template <class Job> void measure(Job job) {
    cudaEvent_t before, after;
    float ms;
    cudaDeviceSynchronize();
    cudaEventCreate(&before), cudaEventCreate(&after), cudaEventRecord(before);
    job();
    cudaEventRecord(after), cudaEventSynchronize(after), cudaEventElapsedTime(&ms, before, after);
    printf("%f\n", 1000 * ms);
}

#define MEASURE(...) measure([&] { __VA_ARGS__; })
