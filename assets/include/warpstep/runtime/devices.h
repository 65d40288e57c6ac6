/* Choosing and describing GPUs. */
#pragma once

/* Each property's type, field, attribute and number, and its value: __MACHINE where the machine's
 * description gives it, and else an H100's. */
#define __MACHINE -1
#define __PROPERTIES(X)                                                                            \
    X(int, maxThreadsPerBlock, MaxThreadsPerBlock, 1, __MACHINE)                                   \
    X(size_t, sharedMemPerBlock, MaxSharedMemoryPerBlock, 8, __MACHINE)                            \
    X(size_t, totalConstMem, TotalConstantMemory, 9, __MACHINE)                                    \
    X(int, warpSize, WarpSize, 10, __MACHINE)                                                      \
    X(size_t, memPitch, MaxPitch, 11, 2147483647)                                                  \
    X(int, regsPerBlock, MaxRegistersPerBlock, 12, __MACHINE)                                      \
    X(int, clockRate, ClockRate, 13, __MACHINE)                                                    \
    X(size_t, textureAlignment, TextureAlignment, 14, 512)                                         \
    X(int, deviceOverlap, GpuOverlap, 15, 1)                                                       \
    X(int, multiProcessorCount, MultiProcessorCount, 16, __MACHINE)                                \
    X(int, kernelExecTimeoutEnabled, KernelExecTimeout, 17, 0)                                     \
    X(int, integrated, Integrated, 18, 0)                                                          \
    X(int, canMapHostMemory, CanMapHostMemory, 19, 1)                                              \
    X(int, computeMode, ComputeMode, 20, 0)                                                        \
    X(int, maxTexture1D, MaxTexture1DWidth, 21, 131072)                                            \
    X(size_t, surfaceAlignment, SurfaceAlignment, 30, 512)                                         \
    X(int, concurrentKernels, ConcurrentKernels, 31, 1)                                            \
    X(int, ECCEnabled, EccEnabled, 32, 1)                                                          \
    X(int, pciBusID, PciBusId, 33, device + 1)                                                     \
    X(int, pciDeviceID, PciDeviceId, 34, 0)                                                        \
    X(int, tccDriver, TccDriver, 35, 0)                                                            \
    X(int, memoryClockRate, MemoryClockRate, 36, __MACHINE)                                        \
    X(int, memoryBusWidth, GlobalMemoryBusWidth, 37, __MACHINE)                                    \
    X(int, l2CacheSize, L2CacheSize, 38, __MACHINE)                                                \
    X(int, maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor, 39, __MACHINE)                \
    X(int, asyncEngineCount, AsyncEngineCount, 40, __MACHINE)                                      \
    X(int, unifiedAddressing, UnifiedAddressing, 41, 1)                                            \
    X(int, pciDomainID, PciDomainId, 50, 0)                                                        \
    X(size_t, texturePitchAlignment, TexturePitchAlignment, 51, 32)                                \
    X(int, maxTexture1DLinear, MaxTexture1DLinearWidth, 69, 268435456)                             \
    X(int, major, ComputeCapabilityMajor, 75, __MACHINE)                                           \
    X(int, minor, ComputeCapabilityMinor, 76, __MACHINE)                                           \
    X(int, streamPrioritiesSupported, StreamPrioritiesSupported, 78, 1)                            \
    X(int, globalL1CacheSupported, GlobalL1CacheSupported, 79, 1)                                  \
    X(int, localL1CacheSupported, LocalL1CacheSupported, 80, 1)                                    \
    X(size_t, sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor, 81, __MACHINE)         \
    X(int, regsPerMultiprocessor, MaxRegistersPerMultiprocessor, 82, __MACHINE)                    \
    X(int, managedMemory, ManagedMemory, 83, 1)                                                    \
    X(int, isMultiGpuBoard, IsMultiGpuBoard, 84, 0)                                                \
    X(int, multiGpuBoardGroupID, MultiGpuBoardGroupID, 85, device)                                 \
    X(int, hostNativeAtomicSupported, HostNativeAtomicSupported, 86, 0)                            \
    X(int, singleToDoublePrecisionPerfRatio, SingleToDoublePrecisionPerfRatio, 87, __MACHINE)      \
    X(int, pageableMemoryAccess, PageableMemoryAccess, 88, 0)                                      \
    X(int, concurrentManagedAccess, ConcurrentManagedAccess, 89, 1)                                \
    X(int, computePreemptionSupported, ComputePreemptionSupported, 90, 1)                          \
    X(int, canUseHostPointerForRegisteredMem, CanUseHostPointerForRegisteredMem, 91, 1)            \
    X(int, cooperativeLaunch, CooperativeLaunch, 95, 0)                                            \
    X(int, cooperativeMultiDeviceLaunch, CooperativeMultiDeviceLaunch, 96, 0)                      \
    X(size_t, sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin, 97, __MACHINE)                 \
    X(int, hostRegisterSupported, HostRegisterSupported, 99, 1)                                    \
    X(int, pageableMemoryAccessUsesHostPageTables, PageableMemoryAccessUsesHostPageTables, 100, 0) \
    X(int, directManagedMemAccessFromHost, DirectManagedMemAccessFromHost, 101, 0)                 \
    X(int, maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor, 106, __MACHINE)                 \
    X(int, persistingL2CacheMaxSize, MaxPersistingL2CacheSize, 108, 0)                             \
    X(int, accessPolicyMaxWindowSize, MaxAccessPolicyWindowSize, 109, 0)                           \
    X(size_t, reservedSharedMemPerBlock, ReservedSharedMemoryPerBlock, 111, __MACHINE)             \
    X(int, memoryPoolsSupported, MemoryPoolsSupported, 115, 1)

/* Those whose field is an element of an array. */
#define __PROPERTY_ELEMENTS(X)                                           \
    X(int, maxThreadsDim[0], MaxBlockDimX, 2, __MACHINE)                 \
    X(int, maxThreadsDim[1], MaxBlockDimY, 3, __MACHINE)                 \
    X(int, maxThreadsDim[2], MaxBlockDimZ, 4, 64)                        \
    X(int, maxGridSize[0], MaxGridDimX, 5, 2147483647)                   \
    X(int, maxGridSize[1], MaxGridDimY, 6, 65535)                        \
    X(int, maxGridSize[2], MaxGridDimZ, 7, 65535)                        \
    X(int, maxTexture2D[0], MaxTexture2DWidth, 22, 131072)               \
    X(int, maxTexture2D[1], MaxTexture2DHeight, 23, 65536)               \
    X(int, maxTexture3D[0], MaxTexture3DWidth, 24, 16384)                \
    X(int, maxTexture3D[1], MaxTexture3DHeight, 25, 16384)               \
    X(int, maxTexture3D[2], MaxTexture3DDepth, 26, 16384)                \
    X(int, maxTexture2DLayered[0], MaxTexture2DLayeredWidth, 27, 32768)  \
    X(int, maxTexture2DLayered[1], MaxTexture2DLayeredHeight, 28, 32768) \
    X(int, maxTexture2DLayered[2], MaxTexture2DLayeredLayers, 29, 2048)  \
    X(int, maxTexture1DLayered[0], MaxTexture1DLayeredWidth, 42, 32768)  \
    X(int, maxTexture1DLayered[1], MaxTexture1DLayeredLayers, 43, 2048)

#define __ATTRIBUTE(Type, field, Name, number, value) cudaDevAttr##Name = number,
enum cudaDeviceAttr { __PROPERTIES(__ATTRIBUTE) __PROPERTY_ELEMENTS(__ATTRIBUTE) };

#define __FIELD(Type, field, Name, number, value) Type field;
struct cudaDeviceProp {
    char name[256];
    size_t totalGlobalMem;
    int maxThreadsDim[3], maxGridSize[3];
    int maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2], maxTexture2DLayered[3];
    __PROPERTIES(__FIELD)
};

enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess,
};

cudaError_t cudaGetDeviceCount(int *count) __trap__;
cudaError_t cudaGetDevice(int *device) __trap__;
cudaError_t cudaSetDevice(int device) __trap__;
cudaError_t cudaDeviceSynchronize() __trap__;
cudaError_t cudaThreadSynchronize() __trap__("cudaDeviceSynchronize");
cudaError_t cudaDeviceReset() __trap__;
cudaError_t cudaThreadExit() __trap__("cudaDeviceReset");
cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) __trap__;
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) __trap__;
cudaError_t cudaDeviceDisablePeerAccess(int peer) __trap__;
cudaError_t __device_name(char *name, int device) __trap__("cudaGetDeviceProperties");
cudaError_t __device_figure(size_t *value, int number, int device)
    __trap__("cudaDeviceGetAttribute");

#define __CASE(Type, field, Name, number, value) \
    case number: return value;

inline int __fixed_attribute(int number, int device)
{
    switch (number) {
        __PROPERTIES(__CASE)
        __PROPERTY_ELEMENTS(__CASE)
    }
    return __MACHINE;
}

__api__ cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device)
{
    int fixed = __fixed_attribute(attribute, device);
    size_t figure;
    cudaError_t error = __device_figure(&figure, fixed == __MACHINE ? (int)attribute : 0, device);
    if (error == cudaSuccess)
        *value = fixed == __MACHINE ? (int)figure : fixed;
    return error;
}

__noinline__ inline int __attribute_of(int number, int device)
{
    int value = 0;
    cudaDeviceGetAttribute(&value, (cudaDeviceAttr)number, device);
    return value;
}

#define __FILL(Type, field, Name, number, value) to->field = __attribute_of(number, device);

__api__ cudaGetDeviceProperties(cudaDeviceProp *to, int device)
{
    cudaError_t error = __device_name(to ? to->name : (char *)0, device);
    if (error != cudaSuccess)
        return error;
    __PROPERTIES(__FILL)
    __PROPERTY_ELEMENTS(__FILL)
    return __device_figure(&to->totalGlobalMem, 0, device);
}

/* A machine's GPUs are all alike. */
__api__ cudaChooseDevice(int *device, const cudaDeviceProp *wanted)
{
    *device = 0;
    return cudaSuccess;
}

__api__ cudaDriverGetVersion(int *version)
{
    *version = CUDART_VERSION;
    return cudaSuccess;
}

__api__ cudaRuntimeGetVersion(int *version)
{
    *version = CUDART_VERSION;
    return cudaSuccess;
}

/* Settings that are kept, and change nothing here. */
#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceBlockingSync 4
#define cudaDeviceMapHost 8
#define cudaDeviceLmemResizeToMax 16
enum cudaFuncCache {
    cudaFuncCachePreferNone,
    cudaFuncCachePreferShared,
    cudaFuncCachePreferL1,
    cudaFuncCachePreferEqual,
};
enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte,
};
enum cudaLimit {
    cudaLimitStackSize,
    cudaLimitPrintfFifoSize,
    cudaLimitMallocHeapSize,
    cudaLimitDevRuntimeSyncDepth,
    cudaLimitDevRuntimePendingLaunchCount,
    cudaLimitMaxL2FetchGranularity,
    cudaLimitPersistingL2CacheSize,
};
enum { __SETTING_FLAGS = 7, __SETTING_CACHE };
cudaError_t __set(int setting, size_t value) __trap__("cudaDeviceSetLimit");
cudaError_t __get(void *value, int setting, size_t size) __trap__("cudaDeviceGetLimit");

size_t __limit_heap(size_t bytes) __trap__("device_heap_limit");

__api__ cudaDeviceSetLimit(cudaLimit limit, size_t value)
{
    if (limit == cudaLimitMallocHeapSize)
        __limit_heap(value);
    return __set(limit, value);
}

__api__ cudaDeviceGetLimit(size_t *value, cudaLimit limit) { return __get(value, limit, 8); }
__api__ cudaSetDeviceFlags(unsigned flags) { return __set(__SETTING_FLAGS, flags); }
__api__ cudaGetDeviceFlags(unsigned *flags) { return __get(flags, __SETTING_FLAGS, 4); }
__api__ cudaDeviceSetCacheConfig(cudaFuncCache wish) { return __set(__SETTING_CACHE, wish); }
__api__ cudaDeviceGetCacheConfig(cudaFuncCache *wish) { return __get(wish, __SETTING_CACHE, 4); }
__api__ cudaDeviceSetSharedMemConfig(cudaSharedMemConfig wish) { return cudaSuccess; }

__api__ cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *banks)
{
    *banks = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

__api__ cudaProfilerStart() { return cudaSuccess; }
__api__ cudaProfilerStop() { return cudaSuccess; }
