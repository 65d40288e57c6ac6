/* Choosing, describing, waiting for and resetting GPUs. */
#include "system/runtime/runtime.h"

#include <math.h>

CudaError check_device(System *system, int device)
{
    int count = system->machine->gpu_count;
    if (device >= 0 && device < count)
        return CUDA_SUCCESS;
    return refuse(system, CUDA_INVALID_DEVICE, "there is no GPU %d: this machine has %d, from 0",
                  device, count);
}

CudaError runtime_set_device(System *system, int device)
{
    CudaError error = check_device(system, device);
    if (!error)
        system->state->current_device = device;
    return error;
}

static CudaError set_device(System *system, const uint64_t *arguments)
{
    return runtime_set_device(system, (int)arguments[0]);
}

static CudaError get_device(System *system, const uint64_t *arguments)
{
    return give_int(system, arguments[0], system->state->current_device);
}

static CudaError get_device_count(System *system, const uint64_t *arguments)
{
    return give_int(system, arguments[0], system->machine->gpu_count);
}

static CudaError synchronize(System *system, const uint64_t *arguments)
{
    (void)arguments;
    host_retry_after(system, device_unfinished(system, system->state->current_device));
    return CUDA_SUCCESS;
}

static CudaError reset(System *system, const uint64_t *arguments)
{
    (void)arguments;
    State *state = system->state;
    int device = state->current_device;
    if (host_retry_after(system, device_unfinished(system, device)))
        return CUDA_SUCCESS;
    runtime_release_device(system, device);
    memory_reload_symbols(state->memory, system->options.program, device);
    array_each (stream, &state->streams)
        (*stream)->is_destroyed |= (*stream)->device == device;
    array_each (event, &state->runtime->events)
        event->is_destroyed |= event->device == device;
    for (int peer = 0; peer < system->machine->gpu_count; peer++)
        peer_allow(system, peer, false);
    /* After a fault, only a new process can use the GPU again. */
    if (current_device(system)->sticky_error)
        current_device(system)->sticky_error = CUDA_DEVICES_UNAVAILABLE;
    return CUDA_SUCCESS;
}

/* The numbers are cudaDeviceAttr's. Returns NONE for one that does not depend on the machine: the
 * header knows those. */
static int64_t attribute_value(const Machine *machine, int attribute)
{
    const GpuSpec *spec = &machine->gpu;
    int caches = gpu_spec_cache_count(spec);

    switch (attribute) {
    case 0: return (int64_t)spec->dram.bytes;       /* totalGlobalMem, which has no attribute */
    case 1:                                         /* MaxThreadsPerBlock */
    case 2:                                         /* MaxBlockDimX */
    case 3: return spec->max_threads_per_block;     /* MaxBlockDimY */
    case 8: return spec->shared_per_block;          /* MaxSharedMemoryPerBlock */
    case 9: return spec->constant_bytes;            /* TotalConstantMemory */
    case 10: return spec->warp_size;                /* WarpSize */
    case 12:                                        /* MaxRegistersPerBlock */
    case 82: return spec->registers_per_sm;         /* MaxRegistersPerMultiprocessor */
    case 13: return llround(spec->clock_mhz * 1e3); /* ClockRate */
    case 16: return spec->sms;                      /* MultiProcessorCount */
    case 36: return llround(machine->memory_clock_mhz * 1e3);          /* MemoryClockRate */
    case 37: return machine->memory_bus_bits;                          /* GlobalMemoryBusWidth */
    case 38: return caches > 1 ? (int64_t)spec->caches[1].bytes : 0;   /* L2CacheSize */
    case 39: return (int64_t)spec->max_warps_per_sm * spec->warp_size; /* MaxThreadsPerMulti... */
    case 40: return machine->pcie.copy_engines;                        /* AsyncEngineCount */
    case 75: return spec->major;                                       /* ComputeCapabilityMajor */
    case 76: return spec->minor;                                       /* ComputeCapabilityMinor */
    case 81: return spec->shared_per_sm;           /* MaxSharedMemoryPerMultiprocessor */
    case 97: return spec->shared_per_block_opt_in; /* MaxSharedMemoryPerBlockOptin */
    case 106: return spec->max_blocks_per_sm;      /* MaxBlocksPerMultiprocessor */
    case 111: return spec->shared_reserved;        /* ReservedSharedMemoryPerBlock */
    case 87:                                       /* SingleToDoublePrecisionPerfRatio */
        return spec->units[UNIT_FP32].lanes / MAXIMUM(1, spec->units[UNIT_FP64].lanes);
    default: return NONE;
    }
}

/* (long long *value, int attribute, int device) */
static CudaError get_attribute(System *system, const uint64_t *arguments)
{
    int64_t value = attribute_value(system->machine, (int)arguments[1]);
    CudaError error = check_device(system, (int)arguments[2]);
    if (!error && value == NONE)
        return refuse(system, CUDA_INVALID_VALUE, "%d is not a cudaDeviceAttr", (int)arguments[1]);
    return error ? error : give_word(system, arguments[0], (uint64_t)value);
}

/* (char name[256], int device) */
static CudaError get_name(System *system, const uint64_t *arguments)
{
    const char *product = system->machine->gpu.product;
    CudaError error = check_device(system, (int)arguments[1]);
    return error ? error : give(system, arguments[0], product, strlen(product) + 1);
}

/* (int *can, int device, int peer) */
static CudaError can_access_peer(System *system, const uint64_t *arguments)
{
    int device = (int)arguments[1];
    int peer = (int)arguments[2];
    if (check_device(system, device) || check_device(system, peer))
        return CUDA_INVALID_DEVICE;
    return give_int(system, arguments[0], machine_can_peer(system->machine, device, peer));
}

static CudaError enable_peer_access(System *system, const uint64_t *arguments)
{
    return peer_enable(system, (int)arguments[0]);
}

static CudaError disable_peer_access(System *system, const uint64_t *arguments)
{
    int peer = (int)arguments[0];
    if (check_device(system, peer))
        return CUDA_INVALID_DEVICE;
    if (!(current_device(system)->peers >> peer & 1))
        return refuse(system, CUDA_PEER_NOT_ENABLED, "access to GPU %d was never enabled", peer);
    peer_allow(system, peer, false);
    return CUDA_SUCCESS;
}

static uint64_t *setting_at(System *system, uint64_t index)
{
    if (index < SETTING_COUNT)
        return &system->state->runtime->settings[index];
    refuse(system, CUDA_UNSUPPORTED_LIMIT, "%d is not a cudaLimit", (int)index);
    return NULL;
}

static CudaError set_setting(System *system, const uint64_t *arguments)
{
    uint64_t *setting = setting_at(system, arguments[0]);
    if (setting)
        *setting = arguments[1];
    return setting ? CUDA_SUCCESS : CUDA_UNSUPPORTED_LIMIT;
}

/* (void *value, int setting, size_t size) */
static CudaError get_setting(System *system, const uint64_t *arguments)
{
    const uint64_t *setting = setting_at(system, arguments[1]);
    if (!setting)
        return CUDA_UNSUPPORTED_LIMIT;
    return give(system, arguments[0], setting, MINIMUM(arguments[2], sizeof *setting));
}

const RuntimeCall device_calls[] = {
    {"cudaSetDevice", set_device, true},
    {"cudaGetDevice", get_device, true},
    {"cudaGetDeviceCount", get_device_count, true},
    {"cudaDeviceSynchronize", synchronize},
    {"cudaDeviceReset", reset, true},
    {"cudaDeviceGetAttribute", get_attribute, true},
    {"cudaGetDeviceProperties", get_name, true},
    {"cudaDeviceCanAccessPeer", can_access_peer, true},
    {"cudaDeviceEnablePeerAccess", enable_peer_access},
    {"cudaDeviceDisablePeerAccess", disable_peer_access},
    {"cudaDeviceSetLimit", set_setting},
    {"cudaDeviceGetLimit", get_setting},
    {0},
};
