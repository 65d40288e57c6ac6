// Runs on two GPUs.
#include "expect.h"

__device__ int own;
__global__ void put(int *to, int value) { *to = own = value; }
__global__ void put_slowly(volatile int *to, int value) {
    for (int i = 0; i < 100000; i++) *to = 0;
    *to = value;
}
__global__ void wide(int *to) { extern __shared__ int room[]; *to = room[20000] = 5; }

int main() {
    int count, can, blocks, grid, block, back, *first, *second;
    cudaDeviceProp properties;
    cudaGetDeviceCount(&count);
    OK(cudaGetDeviceProperties(&properties, 1));
    REFUSED(cudaGetDeviceProperties(&properties, 2), cudaErrorInvalidDevice);
    EXPECT(count == 2 && strcmp(properties.name, "NVIDIA H100 80GB HBM3") == 0);
    EXPECT(properties.totalGlobalMem == 85017493504 && properties.multiProcessorCount == 132);
    EXPECT(properties.l2CacheSize == 52428800 && properties.memoryBusWidth == 5120);
    EXPECT(properties.clockRate == 1980000 && properties.sharedMemPerBlockOptin == 232448);
    EXPECT(properties.maxThreadsPerMultiProcessor == 2048 && properties.asyncEngineCount == 3);

    cudaMalloc(&first, 4);
    put<<<1, 1>>>(first, 1);
    cudaDeviceSynchronize();
    cudaSetDevice(1);
    cudaMalloc(&second, 4);
    put<<<1, 1>>>(second, 2);
    cudaDeviceCanAccessPeer(&can, 1, 0);
    OK(cudaMemcpyPeer(second, 1, first, 0, 4));
    OK(cudaMemcpy(&back, second, 4, cudaMemcpyDeviceToHost));
    EXPECT(can && back == 1);

    // A peer copy waits for the work of both GPUs, and their later work waits for it.
    cudaSetDevice(0);
    put_slowly<<<1, 1>>>(first, 7);
    cudaSetDevice(1);
    OK(cudaMemcpyPeer(second, 1, first, 0, 4));
    cudaSetDevice(0);
    put<<<1, 1>>>(first, 1);
    cudaSetDevice(1);
    OK(cudaMemcpy(&back, second, 4, cudaMemcpyDeviceToHost));
    EXPECT(back == 7);

    // So does later work in a non-blocking stream.
    cudaStream_t apart;
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    cudaSetDevice(0);
    put_slowly<<<1, 1>>>(first, 8);
    OK(cudaMemcpyPeer(second, 1, first, 0, 4));
    cudaSetDevice(1);
    OK(cudaMemcpyAsync(&back, second, 4, cudaMemcpyDeviceToHost, apart));
    EXPECT(back == 8);

    // A GPU is busy while one of its streams holds a copy out of the other's memory.
    int *pinned;
    cudaMallocHost(&pinned, 4);
    *pinned = 0;
    OK(cudaMemcpyAsync(pinned, first, 4, cudaMemcpyDefault));
    OK(cudaDeviceSynchronize());
    EXPECT(*pinned == 8);
    cudaSetDevice(0);
    put<<<1, 1>>>(first, 1);
    cudaDeviceSynchronize();
    cudaSetDevice(1);

    REFUSED(cudaDeviceDisablePeerAccess(0), cudaErrorPeerAccessNotEnabled);
    OK(cudaDeviceEnablePeerAccess(0, 0));
    REFUSED(cudaDeviceEnablePeerAccess(0, 0), cudaErrorPeerAccessAlreadyEnabled);
    put<<<1, 1>>>(first, 3);
    cudaMemcpy(&back, first, 4, cudaMemcpyDefault);
    EXPECT(back == 3);
    cudaSetDevice(0);
    cudaMemcpyFromSymbol(&back, own, 4);
    EXPECT(back == 1);

    wide<<<1, 1, 100000>>>(first);
    EXPECT(cudaGetLastError() == cudaErrorInvalidValue);
    OK(cudaFuncSetAttribute(wide, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000));
    void *arguments[] = {&first};
    OK(cudaLaunchKernel((void *)wide, 1, 1, arguments, 100000));
    cudaMemcpy(&back, first, 4, cudaMemcpyDeviceToHost);
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, wide, 64, 100000));
    OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, put));
    EXPECT(back == 5 && blocks == 2 && grid == 264 && block == 1024);
    cudaFuncAttributes needs;
    OK(cudaFuncGetAttributes(&needs, wide));
    EXPECT(needs.maxDynamicSharedSizeBytes == 100000 && needs.numRegs > 0);
}
