// Every code here is what an H200 with CUDA 13 returned.
#include "expect.h"

__global__ void set(int *p) { if (p) *p = 1; }
__global__ void __launch_bounds__(64) bounded() {}
__device__ int symbol[4];

int main() {
    int host[999], other[9], *device, *second, *pinned;
    cudaMalloc(&device, 400);
    cudaMalloc(&second, 400);
    cudaMallocHost(&pinned, 400);
    OK(cudaMemcpy(device, host, 4, cudaMemcpyHostToHost));
    OK(cudaMemcpy(device, second, 4, cudaMemcpyDeviceToHost));
    OK(cudaMemcpy(pinned, device, 4, cudaMemcpyHostToDevice));
    REFUSED(cudaMemcpy(host, device, 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    REFUSED(cudaMemcpy(device, host, 4, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
    REFUSED(cudaMemcpy(other, host, 4, cudaMemcpyDeviceToDevice), cudaErrorInvalidValue);
    REFUSED(cudaMemcpy(device, host, 404, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    REFUSED(cudaMemcpy(0, device, 4, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
    REFUSED(cudaMemcpy2D(device, 4, host, 8, 8, 1, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    REFUSED(cudaFree(host), cudaErrorInvalidValue);
    REFUSED(cudaFree(pinned), cudaErrorInvalidValue);
    REFUSED(cudaFree(device + 1), cudaErrorInvalidValue);
    REFUSED(cudaFreeHost(second), cudaErrorInvalidValue);
    REFUSED(cudaMemset(host, 0, 4), cudaErrorInvalidValue);
    REFUSED(cudaMemcpyToSymbol(symbol, host, 20), cudaErrorInvalidValue);
    REFUSED(cudaMemcpyToSymbol(&symbol, host, 4), cudaErrorInvalidSymbol);
    REFUSED(cudaStreamDestroy(0), cudaErrorInvalidResourceHandle);
    OK(cudaMallocManaged(&pinned, 0));
    bounded<<<1, 128>>>();
    EXPECT(cudaGetLastError() == cudaErrorInvalidValue);
    set<<<dim3(1, 70000), 1>>>(0);
    EXPECT(cudaGetLastError() == cudaErrorInvalidValue);

    float ms;
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    REFUSED(cudaEventElapsedTime(&ms, start, stop), cudaErrorInvalidResourceHandle);
    cudaEventRecord(start);
    set<<<1, 1>>>(0);
    cudaEventRecord(stop);
    EXPECT(cudaEventElapsedTime(&ms, start, stop) == cudaErrorNotReady);
    OK(cudaGetLastError());

    set<<<1, 1>>>((int *)8); // stderr: refusals.cu:4:
    OK(cudaGetLastError());
    REFUSED(cudaDeviceSynchronize(), cudaErrorIllegalAddress);
    OK(cudaGetLastError());
    REFUSED(cudaMalloc(&second, 4), cudaErrorIllegalAddress);
    OK(cudaSetDevice(0));
    REFUSED(cudaFree(0), cudaErrorIllegalAddress);
    set<<<1, 1>>>(0);
    EXPECT(cudaGetLastError() == cudaErrorIllegalAddress);
    OK(cudaDeviceReset());
    REFUSED(cudaMalloc(&second, 4), cudaErrorDevicesUnavailable);
    return 3; // status: 3
}
