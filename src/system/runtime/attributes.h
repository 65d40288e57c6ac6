/* The values of cudaDeviceAttr that depend on the machine, under CUDA's own names. A test holds
 * them to assets/include/warpstep/runtime/devices.h, which answers for the other values itself. */
#pragma once

#define DEVICE_ATTRIBUTES(X)                           \
    X(cudaDevAttrMaxThreadsPerBlock, 1)                \
    X(cudaDevAttrMaxBlockDimX, 2)                      \
    X(cudaDevAttrMaxBlockDimY, 3)                      \
    X(cudaDevAttrMaxSharedMemoryPerBlock, 8)           \
    X(cudaDevAttrTotalConstantMemory, 9)               \
    X(cudaDevAttrWarpSize, 10)                         \
    X(cudaDevAttrMaxRegistersPerBlock, 12)             \
    X(cudaDevAttrClockRate, 13)                        \
    X(cudaDevAttrMultiProcessorCount, 16)              \
    X(cudaDevAttrMemoryClockRate, 36)                  \
    X(cudaDevAttrGlobalMemoryBusWidth, 37)             \
    X(cudaDevAttrL2CacheSize, 38)                      \
    X(cudaDevAttrMaxThreadsPerMultiProcessor, 39)      \
    X(cudaDevAttrAsyncEngineCount, 40)                 \
    X(cudaDevAttrComputeCapabilityMajor, 75)           \
    X(cudaDevAttrComputeCapabilityMinor, 76)           \
    X(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81) \
    X(cudaDevAttrMaxRegistersPerMultiprocessor, 82)    \
    X(cudaDevAttrSingleToDoublePrecisionPerfRatio, 87) \
    X(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97)     \
    X(cudaDevAttrMaxBlocksPerMultiprocessor, 106)      \
    X(cudaDevAttrReservedSharedMemoryPerBlock, 111)

typedef enum {
    /* CUDA has no attribute for totalGlobalMem, so the header asks with a number that is free. */
    ATTRIBUTE_TOTAL_MEMORY = 0,
#define X(name, number) name = (number),
    DEVICE_ATTRIBUTES(X)
#undef X
} DeviceAttribute;
