/* Stands in for the header of this name in NVIDIA's samples: error checks and choosing a GPU. */
#pragma once

#include <helper_string.h>
#include <stdint.h>

#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif

#define checkCudaErrors(call) __check_cuda((call), #call, __FILE__, __LINE__)
#define getLastCudaError(message) __check_cuda(cudaGetLastError(), message, __FILE__, __LINE__)
#define printLastCudaError(message) __report_cuda(cudaGetLastError(), message, __FILE__, __LINE__)

inline const char *_cudaGetErrorEnum(cudaError_t error) { return cudaGetErrorName(error); }

inline void __report_cuda(cudaError_t error, const char *what, const char *file, int line)
{
    if (error != cudaSuccess)
        fprintf(stderr, "CUDA error at %s:%d code=%d(%s) \"%s\"\n", file, line, (int)error,
                cudaGetErrorName(error), what);
}

inline void __check_cuda(cudaError_t error, const char *what, const char *file, int line)
{
    __report_cuda(error, what, file, line);
    if (error != cudaSuccess)
        exit(EXIT_FAILURE);
}

/* The FP32 lanes of one SM, by compute capability. */
inline int _ConvertSMVer2Cores(int major, int minor)
{
    return major == 3 ? 192 : major == 7 || ((major == 6 || major == 8) && minor == 0) ? 64 : 128;
}

inline const char *_ConvertSMVer2ArchName(int major, int minor)
{
    if (major == 7)
        return minor < 5 ? "Volta" : "Turing";
    if (major == 8)
        return minor < 9 ? "Ampere" : "Ada";
    return major <= 3   ? "Kepler"
           : major == 5 ? "Maxwell"
           : major == 6 ? "Pascal"
           : major == 9 ? "Hopper"
                        : "Blackwell";
}

/* A simulated machine's GPUs are all alike. */
inline int gpuGetMaxGflopsDeviceId() { return 0; }
inline int gpuDeviceInit(int device) { return cudaSetDevice(device) == cudaSuccess ? device : -1; }

inline int findCudaDevice(int argc, const char **argv)
{
    int device = getCmdLineArgumentInt(argc, argv, "device");
    cudaDeviceProp gpu;
    checkCudaErrors(cudaSetDevice(device));
    checkCudaErrors(cudaGetDeviceProperties(&gpu, device));
    printf("GPU Device %d: \"%s\" with compute capability %d.%d\n\n", device,
           _ConvertSMVer2ArchName(gpu.major, gpu.minor), gpu.major, gpu.minor);
    return device;
}

inline bool checkCudaCapabilities(int major, int minor)
{
    cudaDeviceProp gpu;
    checkCudaErrors(cudaGetDeviceProperties(&gpu, 0));
    return gpu.major > major || (gpu.major == major && gpu.minor >= minor);
}
