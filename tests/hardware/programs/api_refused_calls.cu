// The error that each wrong call returns, and the names of the errors.
#include <stdio.h>

#include <initializer_list>
#define REPORT(x)                                                                                  \
    printf("%s: %s\n", #x, cudaGetErrorName(x));                                                   \
    cudaGetLastError()
__device__ int sym[4] = {1, 2, 3, 4};

__global__ void __launch_bounds__(64) lb() {}

__global__ void inc() { sym[0]++; }

__global__ void dyn() {}

int main() {
    int *d, h[8], *p;
    float ms;
    size_t z;
    cudaMalloc(&d, 32);
    cudaEvent_t a, b, c;
    cudaEventCreate(&a);
    cudaEventCreate(&b);
    cudaEventCreateWithFlags(&c, cudaEventDisableTiming);
    REPORT(cudaFree(0));
    REPORT(cudaFree(h));
    REPORT(cudaFree(d + 1));
    REPORT(cudaFreeHost(d));
    REPORT(cudaFreeHost(0));
    REPORT(cudaMalloc(&p, 0));
    printf("%d\n", p == 0);
    REPORT(cudaMalloc((void **)0, 4));
    REPORT(cudaMemcpy(d, h, 0, cudaMemcpyHostToDevice));
    REPORT(cudaMemcpy(0, h, 4, cudaMemcpyHostToDevice));
    REPORT(cudaMemcpy(d, h, 4, (cudaMemcpyKind)9));
    REPORT(cudaMemcpy(h, d, 64, cudaMemcpyDeviceToHost));
    REPORT(cudaMemcpy(d, h, 4, cudaMemcpyDeviceToHost));
    REPORT(cudaMemcpy(h, d, 4, cudaMemcpyHostToDevice));
    REPORT(cudaMemcpy(h, d, 4, cudaMemcpyDeviceToDevice));
    REPORT(cudaMemcpy(d, d + 4, 4, cudaMemcpyHostToDevice));
    REPORT(cudaMemcpy(h, h + 4, 4, cudaMemcpyHostToDevice));
    REPORT(cudaMemcpy(d, h, 4, cudaMemcpyHostToHost));
    REPORT(cudaMemset(h, 0, 4));
    REPORT(cudaMemset(d, 0, 33));
    REPORT(cudaMemset(0, 0, 0));
    REPORT(cudaMemcpyToSymbol(sym, h, 20));
    REPORT(cudaMemcpyToSymbol(sym, h, 8, 12));
    REPORT(cudaMemcpyToSymbol(h, h, 4));
    REPORT(cudaMemcpyToSymbol("sym", h, 4));
    REPORT(cudaMemcpyToSymbol(sym, h, 4, 0, cudaMemcpyDeviceToHost));
    REPORT(cudaGetSymbolSize(&z, h));
    REPORT(cudaEventElapsedTime(&ms, a, b));
    REPORT(cudaEventQuery(a));
    REPORT(cudaEventSynchronize(a));
    cudaEventRecord(a);
    cudaEventRecord(c);
    cudaDeviceSynchronize();
    REPORT(cudaEventElapsedTime(&ms, a, c));
    REPORT(cudaMemcpy2D(d, 4, h, 8, 8, 2, cudaMemcpyHostToDevice));
    REPORT(cudaHostGetDevicePointer(&p, h, 0));
    REPORT(cudaHostUnregister(h));
    REPORT(cudaDeviceEnablePeerAccess(0, 0));
    REPORT(cudaSetDevice(-1));
    cudaDeviceProp pr;
    REPORT(cudaGetDeviceProperties(&pr, 5));
    REPORT(cudaStreamDestroy(0));
    REPORT(cudaEventCreateWithFlags(&c, 99));
    lb<<<1, 128>>>();
    REPORT(cudaGetLastError());
    dyn<<<dim3(1, 65536), 1>>>();
    REPORT(cudaGetLastError());
    dyn<<<1, 0>>>();
    REPORT(cudaGetLastError());
    dyn<<<1, 1, 49153>>>();
    REPORT(cudaGetLastError());
    REPORT(cudaFuncSetAttribute(dyn, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000));
    dyn<<<1, 1, 100000>>>();
    REPORT(cudaGetLastError());
    REPORT(cudaFuncSetAttribute(dyn, cudaFuncAttributeMaxDynamicSharedMemorySize, 300000));
    REPORT(cudaFree(d));
    REPORT(cudaFree(d));
    inc<<<1, 1>>>();
    cudaMalloc(&d, 4);
    cudaDeviceReset();
    REPORT(cudaFree(d));
    cudaMemcpyFromSymbol(h, sym, 4);
    printf("%d\n", h[0]);
    for (int i : {0,   1,   2,   3,   4,   9,   12,  13,  17,  21,  35,  46,  98,
                  100, 101, 200, 209, 217, 400, 600, 700, 701, 702, 704, 705, 710,
                  712, 713, 714, 715, 716, 717, 718, 719, 720, 800, 801, 999, 12345})
        printf("%d %s %s\n", i, cudaGetErrorName((cudaError_t)i),
               cudaGetErrorString((cudaError_t)i));
}
