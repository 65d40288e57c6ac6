/* cudaHostRegister and its kin, which pin memory that the program already has. Kernels can reach a
 * whole allocation while any range of it is registered, but the runtime's calls go by the ranges.
 * The refusals are those of an H100. */
#include "system/runtime/runtime.h"

/* Portable, mapped, I/O memory and read-only. */
enum { REGISTER_ALL_FLAGS = 15 };

/* One that overlaps the range, or NULL. */
static Registration *find_registration(const System *system, Address start, uint64_t size)
{
    array_each (known, &system->state->runtime->registrations)
        if (known->start - start < size || start - known->start < known->size)
            return known;
    return NULL;
}

bool is_registered(const System *system, const Allocation *allocation)
{
    return find_registration(system, allocation->address, allocation->size);
}

bool is_pageable_at(const System *system, const Allocation *allocation, Address address)
{
    return allocation->kind == MEMORY_HOST ||
           (is_registered(system, allocation) && !find_registration(system, address, 1));
}

uint64_t registered_room(const System *system, Address address)
{
    const Registration *registration = find_registration(system, address, 1);
    return registration ? registration->start + registration->size - address : UINT64_MAX;
}

/* (void *pointer, size_t size, unsigned flags) */
static CudaError host_register(System *system, const uint64_t *arguments)
{
    State *state = system->state;
    Address start = arguments[0];
    Allocation *allocation = memory_find(state->memory, start);
    if (arguments[1] == 0)
        return refuse(system, CUDA_INVALID_VALUE, "the size is 0");
    if (arguments[2] > REGISTER_ALL_FLAGS)
        return refuse(system, CUDA_INVALID_VALUE, "%d is not one of its flags", (int)arguments[2]);
    if (!allocation || allocation->is_freed || allocation_node(system, allocation) != NODE_HOST ||
        allocation->kind == MEMORY_MANAGED)
        return refuse(system, CUDA_INVALID_VALUE, "the pointer is not to host memory");
    if (allocation->kind == MEMORY_PINNED && !is_registered(system, allocation))
        return refuse(system, CUDA_INVALID_VALUE, "cudaMallocHost has already pinned the memory");
    uint64_t size = MINIMUM(arguments[1], allocation->address + allocation->size - start);
    if (find_registration(system, start, size))
        return refuse(system, CUDA_ALREADY_REGISTERED, "the memory is already pinned");
    allocation->kind = MEMORY_PINNED;
    watch_far_memory(system);
    heap_push(system->heap, &state->runtime->registrations,
              (Registration){start, size, state->current_device});
    return CUDA_SUCCESS;
}

static void unregister(System *system, const Registration *registration)
{
    Runtime *runtime = system->state->runtime;
    Allocation *allocation = memory_find(system->state->memory, registration->start);
    int index = (int)(registration - runtime->registrations.items);
    array_remove(&runtime->registrations, index);
    if (allocation && !is_registered(system, allocation))
        allocation->kind = MEMORY_HOST;
}

void unregister_for_device(System *system, int device)
{
    const Runtime *runtime = system->state->runtime;
    for (int i = runtime->registrations.count - 1; i >= 0; i--)
        if (runtime->registrations.items[i].device == device)
            unregister(system, &runtime->registrations.items[i]);
}

static CudaError host_unregister(System *system, const uint64_t *arguments)
{
    const Allocation *allocation = memory_find(system->state->memory, arguments[0]);
    const Registration *registration = find_registration(system, arguments[0], 1);
    if (allocation && allocation->kind == MEMORY_PINNED && !is_registered(system, allocation))
        return refuse(system, CUDA_INVALID_VALUE,
                      "cudaMallocHost pinned it, and cudaFreeHost releases it");
    if (!registration || registration->start != arguments[0])
        return refuse(system, registration ? CUDA_INVALID_VALUE : CUDA_NOT_REGISTERED,
                      "cudaHostRegister never got this pointer");
    if (!host_retry_after(system, device_unfinished(system, system->state->current_device)))
        unregister(system, registration);
    return CUDA_SUCCESS;
}

/* (void **device_pointer, void *host_pointer, unsigned flags) */
static CudaError host_get_device_pointer(System *system, const uint64_t *arguments)
{
    const Allocation *allocation = memory_find(system->state->memory, arguments[1]);
    if (!allocation || allocation->is_freed || allocation->kind != MEMORY_PINNED ||
        is_pageable_at(system, allocation, arguments[1]))
        return refuse(system, CUDA_INVALID_VALUE, "the pointer is not to pinned host memory");
    return give_word(system, arguments[0], arguments[1]);
}

const RuntimeCall pinning_calls[] = {
    {"cudaHostRegister", host_register},
    {"cudaHostUnregister", host_unregister},
    {"cudaHostGetDevicePointer", host_get_device_pointer},
    {0},
};
