#include "expect.h"
#include <unistd.h>

__global__ void append(int *log, int digit, int delay) {
    volatile int *slow = log + 1 + digit;
    for (int i = 0; i < delay; i++) *slow += 1;
    *log = *log * 10 + digit;
}

void CUDART_CB on_done(cudaStream_t, cudaError_t status, void *log) {
    *(int *)log = *(int *)log * 10 + 9 + status;
    REFUSED(cudaDeviceSynchronize(), cudaErrorNotPermitted);
}

__global__ void await(volatile int *flag) { while (!*flag) {} }

void raise_flag(void *flag) { *(volatile int *)flag = 1; }

int main() {
    int *log;
    float ms;
    cudaMallocHost(&log, 64);
    memset(log, 0, 64);
    cudaStream_t blocking, apart;
    cudaEvent_t start, stop;
    cudaStreamCreate(&blocking);
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    cudaEventCreate(&start);
    cudaEventCreate(&stop);

    // The default stream waits for a blocking stream, which then waits for it; the third is free.
    cudaEventRecord(start, blocking);
    append<<<1, 1, 0, blocking>>>(log, 1, 500);
    append<<<1, 1>>>(log, 2, 100);
    append<<<1, 1, 0, blocking>>>(log, 3, 0);
    append<<<1, 1, 0, apart>>>(log, 4, 0);
    cudaStreamAddCallback(blocking, on_done, log, 0);
    cudaEventRecord(stop, blocking);
    cudaStreamWaitEvent(apart, stop);
    append<<<1, 1, 0, apart>>>(log, 5, 0);
    EXPECT(cudaStreamQuery(0) == cudaErrorNotReady);
    int polls = 0;
    while (cudaEventQuery(stop) == cudaErrorNotReady) polls++;
    OK(cudaStreamSynchronize(apart));
    EXPECT(polls > 0 && *log == 412395);
    OK(cudaEventElapsedTime(&ms, start, stop));
    EXPECT(ms > 0.02f && ms < 5);

    // An asynchronous copy takes small pageable data at once, and delivers pinned data later.
    int *device, value = 7;
    cudaMalloc(&device, 4);
    cudaMemcpyAsync(device, &value, 4, cudaMemcpyHostToDevice, apart);
    value = 8;
    cudaMemcpyAsync(log, device, 4, cudaMemcpyDeviceToHost, apart);
    EXPECT(*log == 412395);
    volatile int flag = 0;
    cudaLaunchHostFunc(apart, raise_flag, (void *)&flag);
    while (!flag) {}
    EXPECT(*log == 7);

    append<<<1, 1, 0, cudaStreamPerThread>>>(log, 6, 0);
    OK(cudaStreamSynchronize(cudaStreamPerThread));
    EXPECT(*log == 76);

    // A kernel that waits for the host is no deadlock, however long the host takes.
    await<<<1, 1>>>(log + 15);
    usleep(5000);
    log[15] = 1;
    OK(cudaDeviceSynchronize());

    OK(cudaStreamDestroy(apart));
    REFUSED(cudaStreamSynchronize(apart), cudaErrorInvalidResourceHandle);
}
