/* Choosing, waiting for and resetting GPUs, and letting one reach another. */
#include "system/runtime/call.h"
#include "system/streams/far_memory.h"
#include "system/streams/order.h"
#include "system/streams/queue.h"

CudaError runtime_set_device(Runtime *runtime, int device)
{
    CudaError error = check_device(runtime, device);
    if (!error)
        runtime->hardware->host.current_device = device;
    return error;
}

static CudaError set_device(Runtime *runtime, const uint64_t *arguments)
{
    return runtime_set_device(runtime, (int)arguments[0]);
}

static CudaError get_device(Runtime *runtime, const uint64_t *arguments)
{
    return give_int(runtime, arguments[0], runtime->hardware->host.current_device);
}

static CudaError get_device_count(Runtime *runtime, const uint64_t *arguments)
{
    return give_int(runtime, arguments[0], runtime->machine->gpu_count);
}

static CudaError synchronize(Runtime *runtime, const uint64_t *arguments)
{
    (void)arguments;
    host_retry_after(runtime->streams,
                     device_unfinished(runtime->streams, runtime->hardware->host.current_device));
    return CUDA_SUCCESS;
}

static CudaError reset(Runtime *runtime, const uint64_t *arguments)
{
    Hardware *hardware = runtime->hardware;
    (void)arguments;
    int device = hardware->host.current_device;
    if (host_retry_after(runtime->streams, device_unfinished(runtime->streams, device)))
        return CUDA_SUCCESS;
    runtime_release_device(runtime, device);
    memory_reload_symbols(hardware->memory, hardware->options->program, device);
    array_each (stream, &runtime->streams->created)
        (*stream)->is_destroyed |= (*stream)->device == device;
    array_each (event, &runtime->events)
        event->is_destroyed |= event->device == device;
    for (int peer = 0; peer < runtime->machine->gpu_count; peer++)
        peer_allow(runtime->streams, peer, false);
    /* After a fault, only a new process can use the GPU again. */
    if (current_gpu(hardware)->sticky_error)
        current_gpu(hardware)->sticky_error = CUDA_DEVICES_UNAVAILABLE;
    return CUDA_SUCCESS;
}

/* (int *can, int device, int peer) */
static CudaError can_access_peer(Runtime *runtime, const uint64_t *arguments)
{
    int device = (int)arguments[1];
    int peer = (int)arguments[2];
    if (check_device(runtime, device) || check_device(runtime, peer))
        return CUDA_INVALID_DEVICE;
    return give_int(runtime, arguments[0], machine_can_peer(runtime->machine, device, peer));
}

CudaError runtime_enable_peer(Runtime *runtime, int peer)
{
    int device = runtime->hardware->host.current_device;
    if (peer < 0 || peer >= runtime->machine->gpu_count)
        return refuse(runtime, CUDA_INVALID_DEVICE, "GPU %d has no peer numbered %d", device, peer);
    if (peer == device || !machine_can_peer(runtime->machine, device, peer))
        return refuse(runtime, CUDA_PEER_UNSUPPORTED, "no link joins GPUs %d and %d", device, peer);
    if (can_reach_peer(runtime->streams, device, peer))
        return refuse(runtime, CUDA_PEER_ALREADY_ENABLED, "GPU %d can already reach GPU %d", device,
                      peer);
    peer_allow(runtime->streams, peer, true);
    return CUDA_SUCCESS;
}

static CudaError enable_peer_access(Runtime *runtime, const uint64_t *arguments)
{
    return runtime_enable_peer(runtime, (int)arguments[0]);
}

static CudaError disable_peer_access(Runtime *runtime, const uint64_t *arguments)
{
    int peer = (int)arguments[0];
    if (check_device(runtime, peer))
        return CUDA_INVALID_DEVICE;
    if (!can_reach_peer(runtime->streams, runtime->hardware->host.current_device, peer))
        return refuse(runtime, CUDA_PEER_NOT_ENABLED, "access to GPU %d was never enabled", peer);
    peer_allow(runtime->streams, peer, false);
    return CUDA_SUCCESS;
}

static uint64_t *setting_at(Runtime *runtime, uint64_t index)
{
    if (index < SETTING_COUNT)
        return &runtime->settings[index];
    refuse(runtime, CUDA_UNSUPPORTED_LIMIT, "%d is not a cudaLimit", (int)index);
    return NULL;
}

static CudaError set_setting(Runtime *runtime, const uint64_t *arguments)
{
    uint64_t *setting = setting_at(runtime, arguments[0]);
    if (setting)
        *setting = arguments[1];
    return setting ? CUDA_SUCCESS : CUDA_UNSUPPORTED_LIMIT;
}

/* (void *value, int setting, size_t size) */
static CudaError get_setting(Runtime *runtime, const uint64_t *arguments)
{
    const uint64_t *setting = setting_at(runtime, arguments[1]);
    if (!setting)
        return CUDA_UNSUPPORTED_LIMIT;
    return give(runtime, arguments[0], setting, MINIMUM(arguments[2], sizeof *setting));
}

const RuntimeCall device_calls[] = {
    {"cudaSetDevice", set_device, true},
    {"cudaGetDevice", get_device, true},
    {"cudaGetDeviceCount", get_device_count, true},
    {"cudaDeviceSynchronize", synchronize},
    {"cudaDeviceReset", reset, .needs_no_device = true, .waits = true},
    {"cudaDeviceCanAccessPeer", can_access_peer, true},
    {"cudaDeviceEnablePeerAccess", enable_peer_access},
    {"cudaDeviceDisablePeerAccess", disable_peer_access},
    {"cudaDeviceSetLimit", set_setting},
    {"cudaDeviceGetLimit", get_setting},
    {0},
};
