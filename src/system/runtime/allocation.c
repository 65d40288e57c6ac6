/* cudaMalloc, cudaFree and their kin. Memory itself keeps the bytes; this keeps each GPU's account
 * and gives an allocation the name that the program has for it. */
#include "system/runtime/call.h"
#include "system/runtime/pinning.h"
#include "system/streams/far_memory.h"
#include "system/streams/managed.h"
#include "system/streams/order.h"
#include "system/streams/queue.h"

#include <ctype.h>

/* What a large server could pin, or back managed memory with. */
#define MAX_HOST_BYTES (UINT64_C(512) << 30)

/* As cudaMemoryType. */
enum { TYPE_UNREGISTERED, TYPE_HOST, TYPE_DEVICE, TYPE_MANAGED };

Address runtime_allocate(Runtime *runtime, MemoryKind kind, int device, uint64_t size)
{
    assert(device >= 0 && device < runtime->machine->gpu_count);
    uint64_t *used = &runtime->used_bytes[device];
    if (size > (kind == MEMORY_DEVICE ? runtime->machine->gpu.dram.bytes - *used : MAX_HOST_BYTES))
        return 0;
    /* memset also clears the padding, which is copied into the heap and compared there. */
    Allocation request;
    memset(&request, 0, sizeof request);
    request.size = size;
    request.kind = kind;
    request.device = device;
    span_assign(&request.made_at, runtime->hardware->host.call_span);
    Address address = memory_allocate(runtime->hardware->memory, request);
    if (address && kind == MEMORY_DEVICE)
        *used += size;
    bool is_managed = address && kind == MEMORY_MANAGED;
    if (is_managed)
        managed_add(runtime->streams, address, size);
    if (is_managed || kind == MEMORY_PINNED)
        watch_far_memory(runtime->streams);
    return address;
}

/* The `name` of `cudaMalloc(&name, ...)`, or NULL where the call is written in another way. */
static const char *name_in_call(Heap *heap, Span span)
{
    int length = 0;
    const char *line = span.source ? source_line(span.source, span.line, &length) : "";
    const char *end = line + length;
    const char *start = line + CLAMP(span.column - 1, 0, length);
    while (start < end && *start != '&' && *start != ',')
        start++;
    if (start == end || *start++ != '&')
        return NULL;
    const char *stop = start;
    while (stop < end && (isalnum((unsigned char)*stop) || *stop == '_'))
        stop++;
    if (stop == start || stop == end || !strchr(", )", *stop))
        return NULL;
    size_t size = (size_t)(stop - start);
    return memcpy(heap_allocate(heap, size + 1), start, size);
}

/* What the pointer called `name` points to, so that the pictures can show values. A local variable
 * hides a global one. */
static const DataType *element_of_pointer(const Program *program, const char *name, Span span)
{
    const DataType *type = NULL;
    array_each (symbol, &program->symbols)
        if (symbol->name && string_equal(symbol->name, name))
            type = symbol->type;
    array_each (variable, &program->variables)
        if (variable->name && string_equal(variable->name, name) &&
            variable->span.source == span.source && variable->span.line <= span.line &&
            span.line <= variable->last_line)
            type = variable->type;
    return type && type->kind == DATA_POINTER ? type->element : NULL;
}

/* (void **pointer, size_t size) */
static CudaError allocate_kind(Runtime *runtime, const uint64_t *arguments, MemoryKind kind)
{
    Hardware *hardware = runtime->hardware;
    uint64_t size = arguments[1];
    /* The pointer is NULL after a failure, and after a request for no bytes. */
    CudaError error = give_word(runtime, arguments[0], 0);
    if (error || size == 0)
        return error;
    Address address = runtime_allocate(runtime, kind, hardware->host.current_device, size);
    if (!address)
        return refuse(runtime, CUDA_OUT_OF_MEMORY,
                      (int64_t)size < 0 ? "there is no room for %llu bytes; did an int overflow?"
                                        : "there is no room for %llu bytes",
                      (unsigned long long)size);
    Allocation *allocation = memory_find(hardware->memory, address);
    allocation->name = name_in_call(hardware->heap, hardware->host.call_span);
    if (allocation->name)
        allocation->element = element_of_pointer(hardware->options->program, allocation->name,
                                                 hardware->host.call_span);
    heap_push(hardware->heap, &runtime->allocations, address);
    return give_word(runtime, arguments[0], address);
}

static CudaError allocate_device(Runtime *runtime, const uint64_t *arguments)
{
    return allocate_kind(runtime, arguments, MEMORY_DEVICE);
}

static CudaError allocate_pinned(Runtime *runtime, const uint64_t *arguments)
{
    return allocate_kind(runtime, arguments, MEMORY_PINNED);
}

static CudaError allocate_managed(Runtime *runtime, const uint64_t *arguments)
{
    return allocate_kind(runtime, arguments, MEMORY_MANAGED);
}

static void release(Runtime *runtime, const Allocation *allocation)
{
    if (allocation->kind == MEMORY_DEVICE)
        runtime->used_bytes[allocation->device] -= allocation->size;
    memory_release(runtime->hardware->memory, allocation->address,
                   runtime->hardware->host.call_span);
}

void runtime_release_device(Runtime *runtime, int device)
{
    array_each (address, &runtime->allocations) {
        const Allocation *allocation = memory_find(runtime->hardware->memory, *address);
        if (allocation && !allocation->is_freed && allocation->device == device)
            release(runtime, allocation);
    }
    unregister_for_device(runtime, device);
}

static CudaError refuse_wrong_free(Runtime *runtime, MemoryKind kind)
{
    if (kind == MEMORY_HOST)
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "it is host memory, which free or delete releases");
    if (kind == MEMORY_PINNED)
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "it is pinned host memory, which cudaFreeHost releases");
    return refuse(runtime, CUDA_INVALID_VALUE, "it is GPU memory, which cudaFree releases");
}

/* Freeing waits for the GPU, which may still be using the memory. */
static CudaError free_kind(Runtime *runtime, Address address, bool is_pinned)
{
    if (!address)
        return CUDA_SUCCESS;
    const Allocation *allocation = memory_find(runtime->hardware->memory, address);
    if (!allocation || address < FIRST_ALLOCATION)
        return refuse(runtime, CUDA_INVALID_VALUE, "the pointer does not come from an allocation");
    if (allocation->is_freed)
        return refuse(runtime, CUDA_INVALID_VALUE, "the memory was already freed on line %d",
                      allocation->freed_at.line);
    if (is_registered(runtime, allocation))
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "cudaHostRegister pinned it, and cudaHostUnregister undoes that");
    if (allocation->kind == MEMORY_HOST || (allocation->kind == MEMORY_PINNED) != is_pinned)
        return refuse_wrong_free(runtime, allocation->kind);
    if (allocation->address != address)
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "the pointer is %llu bytes past the start of its allocation",
                      (unsigned long long)(address - allocation->address));
    if (!host_retry_after(runtime->streams,
                          device_unfinished(runtime->streams, allocation->device)))
        release(runtime, allocation);
    return CUDA_SUCCESS;
}

static CudaError free_device(Runtime *runtime, const uint64_t *arguments)
{
    return free_kind(runtime, arguments[0], false);
}

static CudaError free_pinned(Runtime *runtime, const uint64_t *arguments)
{
    return free_kind(runtime, arguments[0], true);
}

/* (size_t *free, size_t *total) */
static CudaError memory_info(Runtime *runtime, const uint64_t *arguments)
{
    uint64_t total = runtime->machine->gpu.dram.bytes;
    CudaError error = give_word(
        runtime, arguments[0], total - runtime->used_bytes[runtime->hardware->host.current_device]);
    return error ? error : give_word(runtime, arguments[1], total);
}

/* (int type_and_device[2], const void *pointer) */
static CudaError pointer_attributes(Runtime *runtime, const uint64_t *arguments)
{
    static const int types[] = {
        [MEMORY_PINNED] = TYPE_HOST,
        [MEMORY_DEVICE] = TYPE_DEVICE,
        [MEMORY_MANAGED] = TYPE_MANAGED,
        [MEMORY_CONSTANT] = TYPE_DEVICE,
    };
    const Allocation *allocation = memory_find(runtime->hardware->memory, arguments[1]);
    bool is_known =
        allocation && !allocation->is_freed && !is_pageable_at(runtime, allocation, arguments[1]);
    int type = is_known ? types[allocation->kind] : TYPE_UNREGISTERED;
    /* -2 is cudaInvalidDeviceId. */
    int answer[] = {type, type == TYPE_UNREGISTERED ? -2 : allocation->device};
    return give(runtime, arguments[0], answer, sizeof answer);
}

CudaError runtime_prefetch(Runtime *runtime, Stream *stream, Address address, uint64_t size,
                           int device)
{
    const Allocation *allocation = memory_find(runtime->hardware->memory, address);
    if (!allocation || allocation->is_freed || allocation->kind != MEMORY_MANAGED)
        return refuse(runtime, CUDA_INVALID_VALUE, "only managed memory can be prefetched");
    if (size > allocation->address + allocation->size - address)
        return refuse(runtime, CUDA_INVALID_VALUE, "%llu bytes reach past the allocation",
                      (unsigned long long)size);
    if (device != NONE && check_device(runtime, device))
        return CUDA_INVALID_DEVICE;
    prefetch_add(runtime->streams, stream, address, size, device == NONE ? NODE_HOST : device);
    return CUDA_SUCCESS;
}

/* (const void *pointer, size_t size, int device, cudaStream_t stream) */
static CudaError prefetch(Runtime *runtime, const uint64_t *arguments)
{
    Stream *stream = stream_of_handle(runtime, arguments[3]);
    if (!stream)
        return CUDA_INVALID_HANDLE;
    return runtime_prefetch(runtime, stream, arguments[0], arguments[1], (int)arguments[2]);
}

const RuntimeCall allocation_calls[] = {
    {"cudaMalloc", allocate_device},
    {"cudaMallocHost", allocate_pinned},
    {"cudaMallocManaged", allocate_managed},
    {"cudaFree", free_device},
    {"cudaFreeHost", free_pinned},
    {"cudaMemGetInfo", memory_info},
    {"cudaPointerGetAttributes", pointer_attributes},
    {"cudaMemPrefetchAsync", prefetch},
    {0},
};
