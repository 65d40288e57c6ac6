/* cudaHostRegister and its kin, which pin memory that the program already has. Kernels can reach a
 * whole allocation while any range of it is registered, but the runtime's calls go by the ranges.
 * The refusals are those of an H100. */
#include "system/runtime/pinning.h"

#include "system/runtime/call.h"
#include "system/streams/far_memory.h"
#include "system/streams/managed.h"
#include "system/streams/order.h"
#include "system/streams/queue.h"

/* Portable, mapped, I/O memory and read-only. */
enum { REGISTER_ALL_FLAGS = 15 };

/* One that overlaps the range, or NULL. */
static Registration *find_registration(const Runtime *runtime, Address start, uint64_t size)
{
    array_each (known, &runtime->registrations)
        /* Either start lies in the other range. A start that lies before it wraps round to a huge
         * distance. */
        if (known->start - start < size || start - known->start < known->size)
            return known;
    return NULL;
}

bool is_registered(const Runtime *runtime, const Allocation *allocation)
{
    return find_registration(runtime, allocation->address, allocation->size);
}

bool is_pageable_at(const Runtime *runtime, const Allocation *allocation, Address address)
{
    return allocation->kind == MEMORY_HOST ||
           (is_registered(runtime, allocation) && !find_registration(runtime, address, 1));
}

uint64_t registered_room(const Runtime *runtime, Address address)
{
    const Registration *registration = find_registration(runtime, address, 1);
    return registration ? registration->start + registration->size - address : UINT64_MAX;
}

/* (void *pointer, size_t size, unsigned flags) */
static CudaError host_register(Runtime *runtime, const uint64_t *arguments)
{
    Hardware *hardware = runtime->hardware;
    Address start = arguments[0];
    Allocation *allocation = memory_find(hardware->memory, start);
    if (arguments[1] == 0)
        return refuse(runtime, CUDA_INVALID_VALUE, "the size is 0");
    if (arguments[2] > REGISTER_ALL_FLAGS)
        return refuse(runtime, CUDA_INVALID_VALUE, "%d is not one of its flags", (int)arguments[2]);
    if (!allocation || allocation->is_freed ||
        allocation_node(runtime->streams, allocation) != NODE_HOST ||
        allocation->kind == MEMORY_MANAGED)
        return refuse(runtime, CUDA_INVALID_VALUE, "the pointer is not to host memory");
    if (allocation->kind == MEMORY_PINNED && !is_registered(runtime, allocation))
        return refuse(runtime, CUDA_INVALID_VALUE, "cudaMallocHost has already pinned the memory");
    uint64_t size = MINIMUM(arguments[1], allocation->address + allocation->size - start);
    if (find_registration(runtime, start, size))
        return refuse(runtime, CUDA_ALREADY_REGISTERED, "the memory is already pinned");
    allocation->kind = MEMORY_PINNED;
    watch_far_memory(runtime->streams);
    heap_push(
        hardware->heap, &runtime->registrations,
        (Registration){.start = start, .size = size, .device = hardware->host.current_device});
    return CUDA_SUCCESS;
}

static void unregister(Runtime *runtime, const Registration *registration)
{
    Allocation *allocation = memory_find(runtime->hardware->memory, registration->start);
    int index = (int)(registration - runtime->registrations.items);
    assert(index >= 0 && index < runtime->registrations.count);
    array_remove(&runtime->registrations, index);
    if (allocation && !is_registered(runtime, allocation))
        allocation->kind = MEMORY_HOST;
}

void unregister_for_device(Runtime *runtime, int device)
{
    for (int i = runtime->registrations.count - 1; i >= 0; i--)
        if (runtime->registrations.items[i].device == device)
            unregister(runtime, &runtime->registrations.items[i]);
}

static CudaError host_unregister(Runtime *runtime, const uint64_t *arguments)
{
    const Allocation *allocation = memory_find(runtime->hardware->memory, arguments[0]);
    const Registration *registration = find_registration(runtime, arguments[0], 1);
    if (allocation && allocation->kind == MEMORY_PINNED && !is_registered(runtime, allocation))
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "cudaMallocHost pinned it, and cudaFreeHost releases it");
    if (!registration || registration->start != arguments[0])
        return refuse(runtime, registration ? CUDA_INVALID_VALUE : CUDA_NOT_REGISTERED,
                      "cudaHostRegister never got this pointer");
    if (!host_retry_after(
            runtime->streams,
            device_unfinished(runtime->streams, runtime->hardware->host.current_device)))
        unregister(runtime, registration);
    return CUDA_SUCCESS;
}

/* (void **device_pointer, void *host_pointer, unsigned flags) */
static CudaError host_get_device_pointer(Runtime *runtime, const uint64_t *arguments)
{
    const Allocation *allocation = memory_find(runtime->hardware->memory, arguments[1]);
    if (!allocation || allocation->is_freed || allocation->kind != MEMORY_PINNED ||
        is_pageable_at(runtime, allocation, arguments[1]))
        return refuse(runtime, CUDA_INVALID_VALUE, "the pointer is not to pinned host memory");
    return give_word(runtime, arguments[0], arguments[1]);
}

const RuntimeCall pinning_calls[] = {
    {"cudaHostRegister", host_register},
    {"cudaHostUnregister", host_unregister},
    {"cudaHostGetDevicePointer", host_get_device_pointer},
    {0},
};
