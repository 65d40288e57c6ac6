/* What cudaDeviceGetAttribute and cudaGetDeviceProperties report of the machine's description. */
#include "system/runtime/attributes.h"

#include "system/runtime/call.h"

#include <math.h>

/* NONE for a number that is not in attributes.h. Clock rates are in kHz. */
static int64_t attribute_value(const Machine *machine, int attribute)
{
    const GpuSpec *spec = &machine->gpu;
    int caches = gpu_spec_cache_count(spec);

    switch ((DeviceAttribute)attribute) {
    case ATTRIBUTE_TOTAL_MEMORY: return (int64_t)spec->dram.bytes;
    case cudaDevAttrMaxThreadsPerBlock:
    case cudaDevAttrMaxBlockDimX:
    case cudaDevAttrMaxBlockDimY: return spec->max_threads_per_block;
    case cudaDevAttrMaxSharedMemoryPerBlock: return spec->shared_per_block;
    case cudaDevAttrTotalConstantMemory: return spec->constant_bytes;
    case cudaDevAttrWarpSize: return spec->warp_size;
    case cudaDevAttrMaxRegistersPerBlock:
    case cudaDevAttrMaxRegistersPerMultiprocessor: return spec->registers_per_sm;
    case cudaDevAttrClockRate: return llround(spec->clock_mhz * 1e3);
    case cudaDevAttrMultiProcessorCount: return spec->sms;
    case cudaDevAttrMemoryClockRate: return llround(machine->memory_clock_mhz * 1e3);
    case cudaDevAttrGlobalMemoryBusWidth: return machine->memory_bus_bits;
    case cudaDevAttrL2CacheSize: return caches > 1 ? (int64_t)spec->caches[1].bytes : 0;
    case cudaDevAttrMaxThreadsPerMultiProcessor:
        return (int64_t)spec->max_warps_per_sm * spec->warp_size;
    case cudaDevAttrAsyncEngineCount: return machine->pcie.copy_engines;
    case cudaDevAttrComputeCapabilityMajor: return spec->major;
    case cudaDevAttrComputeCapabilityMinor: return spec->minor;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return spec->shared_per_sm;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return spec->shared_per_block_opt_in;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return spec->max_blocks_per_sm;
    case cudaDevAttrReservedSharedMemoryPerBlock: return spec->shared_reserved;
    case cudaDevAttrSingleToDoublePrecisionPerfRatio:
        return spec->units[UNIT_FP32].lanes / MAXIMUM(1, spec->units[UNIT_FP64].lanes);
    }
    return NONE;
}

/* (long long *value, int attribute, int device) */
static CudaError get_attribute(Runtime *runtime, const uint64_t *arguments)
{
    int64_t value = attribute_value(runtime->machine, (int)arguments[1]);
    CudaError error = check_device(runtime, (int)arguments[2]);
    if (!error && value == NONE)
        return refuse(runtime, CUDA_INVALID_VALUE, "%d is not a cudaDeviceAttr", (int)arguments[1]);
    return error ? error : give_word(runtime, arguments[0], (uint64_t)value);
}

/* (char name[256], int device) */
static CudaError get_name(Runtime *runtime, const uint64_t *arguments)
{
    const char *product = runtime->machine->gpu.product;
    CudaError error = check_device(runtime, (int)arguments[1]);
    return error ? error : give(runtime, arguments[0], product, strlen(product) + 1);
}

const RuntimeCall attribute_calls[] = {
    {"cudaDeviceGetAttribute", get_attribute, true},
    {"cudaGetDeviceProperties", get_name, true},
    {0},
};
