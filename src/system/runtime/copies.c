/* cudaMemcpy, cudaMemset and their kin: the checks, after which streams/transfer.c does the work.
 */
#include "memory/region.h"
#include "system/runtime/call.h"
#include "system/runtime/pinning.h"
#include "system/streams/order.h"

/* From a side's first byte to its last; UINT64_MAX if that overflows. */
static uint64_t side_extent(const CopyShape *shape, const CopySide *side)
{
    uint64_t rows = 0;
    uint64_t slices = 0;
    uint64_t extent = 0;
    bool overflows = __builtin_mul_overflow(shape->height - 1, side->pitch, &rows) ||
                     __builtin_mul_overflow(shape->depth - 1, side->slice, &slices) ||
                     __builtin_add_overflow(rows, slices, &extent) ||
                     __builtin_add_overflow(extent, shape->width, &extent);
    return overflows ? UINT64_MAX : extent;
}

typedef enum { ROLE_DESTINATION, ROLE_SOURCE } CopyRole;

/* Why `extent` bytes at `address` are not all in one live allocation. The caller frees it. */
static Message *range_problem(const Allocation *allocation, Address address,
                              unsigned long long extent, CopyRole role)
{
    bool is_source = role == ROLE_SOURCE;
    if (!allocation && !address)
        return message_new(is_source ? "the source is NULL" : "the destination is NULL");
    if (!allocation)
        return message_new(is_source ? "the source points to no allocation"
                                     : "the destination points to no allocation");
    const char *name = allocation->name;
    int line = allocation->freed_at.line;
    if (allocation->is_freed && name)
        return message_new(is_source ? "the source '%s' was freed on line %d"
                                     : "the destination '%s' was freed on line %d",
                           name, line);
    if (allocation->is_freed)
        return message_new(is_source ? "the source was freed on line %d"
                                     : "the destination was freed on line %d",
                           line);
    unsigned long long room = allocation->address + allocation->size - address;
    if (name)
        return message_new(is_source ? "the source '%s' has %llu bytes, too few for %llu"
                                     : "the destination '%s' has %llu bytes, too few for %llu",
                           name, room, extent);
    return message_new(is_source ? "the source has %llu bytes, too few for %llu"
                                 : "the destination has %llu bytes, too few for %llu",
                       room, extent);
}

static CudaError check_range(Runtime *runtime, Address address, unsigned long long extent,
                             CopyRole role)
{
    Hardware *hardware = runtime->hardware;
    const Allocation *allocation = memory_find(hardware->memory, address);
    if (region_of_stand_in(hardware->memory, address))
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "in host code, '%s' is no address on the GPU; use cudaMemcpyToSymbol, "
                      "cudaMemcpyFromSymbol or cudaGetSymbolAddress",
                      region_of_stand_in(hardware->memory, address)->allocation.name);
    if (allocation && !allocation->is_freed &&
        extent <= allocation->address + allocation->size - address) {
        unsigned long long registered = registered_room(runtime, address);
        if (extent <= registered)
            return CUDA_SUCCESS;
        return refuse(
            runtime, CUDA_INVALID_VALUE,
            role == ROLE_SOURCE
                ? "cudaHostRegister pinned %llu bytes of the source, too few for %llu"
                : "cudaHostRegister pinned %llu bytes of the destination, too few for %llu",
            registered, extent);
    }
    /* CUDA knows the bounds of its own allocations. Past those of any other, a real copy corrupts
     * memory or crashes, so here it stops the program. */
    Message *problem = range_problem(allocation, address, extent, role);
    if (allocation && allocation->kind == MEMORY_HOST && !hardware->options->script)
        hardware_stop(hardware, allocation->is_freed ? FAULT_USE_AFTER_FREE : FAULT_OUT_OF_BOUNDS,
                      hardware->host.call_span, "in %s, %p", runtime->call_name, problem);
    else
        refuse(runtime, CUDA_INVALID_VALUE, "%p", problem);
    free(problem);
    return CUDA_INVALID_VALUE;
}

static CudaError check_side(Runtime *runtime, const CopyShape *shape, CopyRole role)
{
    bool is_source = role == ROLE_SOURCE;
    const CopySide *side = is_source ? &shape->from : &shape->to;
    /* Only this call has an error code of its own for the mistake. */
    bool names_pitch = shape->height > 1 && string_starts_with(runtime->call_name, "cudaMemcpy2D");
    if (side->pitch < shape->width)
        return refuse(runtime, names_pitch ? CUDA_INVALID_PITCH : CUDA_INVALID_VALUE,
                      is_source ? "the source's pitch of %llu bytes is less than a row's %llu"
                                : "the destination's pitch of %llu bytes is less than a row's %llu",
                      (unsigned long long)side->pitch, (unsigned long long)shape->width);
    if (shape->depth > 1 && side->slice / shape->height < MAXIMUM(side->pitch, shape->width))
        return refuse(runtime, CUDA_INVALID_VALUE,
                      is_source ? "the source has fewer rows than are copied"
                                : "the destination has fewer rows than are copied");
    return check_range(runtime, side->address, side_extent(shape, side), role);
}

/* Takes an address that lies in an allocation. */
static bool is_pageable(const Runtime *runtime, Address address)
{
    return is_pageable_at(runtime, memory_find(runtime->hardware->memory, address), address);
}

/* Pinned and managed memory pass for either side. */
static CudaError check_claim(Runtime *runtime, Address address, bool on_device, CopyRole role)
{
    if (on_device && is_pageable(runtime, address))
        return refuse(runtime, CUDA_INVALID_VALUE,
                      role == ROLE_SOURCE
                          ? "its direction says that the source is on the GPU, but it is host "
                            "memory; the destination comes first"
                          : "its direction says that the destination is on the GPU, but it is host "
                            "memory; the destination comes first");
    return CUDA_SUCCESS;
}

/* CUDA does not know where a local variable ends, so this comes after all of its own checks. */
static bool stays_in_locals(const Runtime *runtime, const CopyShape *shape)
{
    if (runtime->hardware->options->script)
        return true;
    HostLane *lane = runtime->hardware->host.running->lane;
    return host_lane_check_local(lane, shape->to.address, side_extent(shape, &shape->to), true) &&
           host_lane_check_local(lane, shape->from.address, side_extent(shape, &shape->from),
                                 false);
}

static bool is_empty(const CopyShape *shape)
{
    return shape->width == 0 || shape->height == 0 || shape->depth == 0;
}

CudaError runtime_copy(Runtime *runtime, Stream *stream, const CopyShape *shape, int kind,
                       CopyMode mode)
{
    if (kind < 0 || kind > COPY_KIND_DEFAULT)
        return refuse(runtime, CUDA_INVALID_DIRECTION, "%d is not a cudaMemcpyKind", kind);
    if (is_empty(shape))
        return CUDA_SUCCESS;
    CudaError error = check_side(runtime, shape, ROLE_DESTINATION);
    if (!error)
        error = check_side(runtime, shape, ROLE_SOURCE);
    if (!error)
        error =
            check_claim(runtime, shape->to.address, kind & COPY_KIND_TO_DEVICE, ROLE_DESTINATION);
    if (!error)
        error =
            check_claim(runtime, shape->from.address, kind & COPY_KIND_FROM_DEVICE, ROLE_SOURCE);
    if (error)
        return error;
    if (!stays_in_locals(runtime, shape))
        return CUDA_INVALID_VALUE;
    bool has_pageable_side =
        is_pageable(runtime, shape->from.address) || is_pageable(runtime, shape->to.address);
    copy_add(runtime->streams, stream, shape, mode, has_pageable_side);
    return CUDA_SUCCESS;
}

/* `how` is (cudaMemcpyKind kind, cudaStream_t stream, bool is_async). */
static CudaError copy_as_told(Runtime *runtime, const CopyShape *shape, const uint64_t *how)
{
    Stream *stream = stream_of_handle(runtime, how[1]);
    if (!stream)
        return CUDA_INVALID_HANDLE;
    return runtime_copy(runtime, stream, shape, (int)how[0], how[2] ? COPY_ASYNC : COPY_BLOCKING);
}

/* (to, from, size, kind, stream, is_async) */
static CudaError copy_row(Runtime *runtime, const uint64_t *arguments)
{
    CopyShape shape = shape_of_row(arguments[0], arguments[1], arguments[2]);
    return copy_as_told(runtime, &shape, arguments + 3);
}

/* (address, pitch, slice) */
static CopySide side_of(const uint64_t *arguments)
{
    return (CopySide){.address = arguments[0], .pitch = arguments[1], .slice = arguments[2]};
}

/* (to, pitch, slice, from, pitch, slice, width, height, depth, kind, stream, is_async) */
static CudaError copy_rows(Runtime *runtime, const uint64_t *arguments)
{
    CopyShape shape = {.to = side_of(arguments),
                       .from = side_of(arguments + 3),
                       .width = arguments[6],
                       .height = arguments[7],
                       .depth = arguments[8]};
    return copy_as_told(runtime, &shape, arguments + 9);
}

static const Symbol *symbol_at(Runtime *runtime, Address address)
{
    array_each (symbol, &runtime->hardware->options->program->symbols)
        if ((symbol->address == address || symbol->address + STAND_IN_DISTANCE == address) &&
            (symbol->space == SPACE_GLOBAL || symbol->space == SPACE_CONSTANT))
            return symbol;
    refuse(runtime, CUDA_INVALID_SYMBOL,
           "it needs a __device__ or __constant__ variable itself, with no & and no quotes");
    return NULL;
}

/* (symbol, offset, other, size, kind, stream, is_async) */
static CudaError copy_symbol(Runtime *runtime, const uint64_t *arguments, bool is_destination)
{
    const Symbol *symbol = symbol_at(runtime, arguments[0]);
    unsigned long long offset = arguments[1];
    unsigned long long size = arguments[3];
    int kind = (int)arguments[4];
    if (!symbol)
        return CUDA_INVALID_SYMBOL;
    if (offset > symbol->size || size > symbol->size - offset)
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "'%s' has %llu bytes, too few for %llu at offset %llu", symbol->name,
                      (unsigned long long)symbol->size, size, offset);
    if (kind != COPY_KIND_DEFAULT &&
        !(kind & (is_destination ? COPY_KIND_TO_DEVICE : COPY_KIND_FROM_DEVICE)))
        return refuse(runtime, CUDA_INVALID_DIRECTION,
                      "its direction says that '%s' is on the host", symbol->name);
    Address inside = symbol->address + offset;
    CopyShape shape = is_destination ? shape_of_row(inside, arguments[2], size)
                                     : shape_of_row(arguments[2], inside, size);
    return copy_as_told(runtime, &shape, arguments + 4);
}

static CudaError copy_to_symbol(Runtime *runtime, const uint64_t *arguments)
{
    return copy_symbol(runtime, arguments, true);
}

static CudaError copy_from_symbol(Runtime *runtime, const uint64_t *arguments)
{
    return copy_symbol(runtime, arguments, false);
}

static CudaError get_symbol_address(Runtime *runtime, const uint64_t *arguments)
{
    const Symbol *symbol = symbol_at(runtime, arguments[1]);
    return symbol ? give_word(runtime, arguments[0], symbol->address) : CUDA_INVALID_SYMBOL;
}

static CudaError get_symbol_size(Runtime *runtime, const uint64_t *arguments)
{
    const Symbol *symbol = symbol_at(runtime, arguments[1]);
    return symbol ? give_word(runtime, arguments[0], symbol->size) : CUDA_INVALID_SYMBOL;
}

/* (to, pitch, slice, value, width, height, depth, stream, is_async) */
static CudaError fill_rows(Runtime *runtime, const uint64_t *arguments)
{
    CopyShape shape = {.to = side_of(arguments),
                       .width = arguments[4],
                       .height = arguments[5],
                       .depth = arguments[6]};
    Stream *stream = stream_of_handle(runtime, arguments[7]);
    if (!stream || is_empty(&shape))
        return stream ? CUDA_SUCCESS : CUDA_INVALID_HANDLE;
    const Allocation *allocation = memory_find(runtime->hardware->memory, shape.to.address);
    if (allocation && is_pageable_at(runtime, allocation, shape.to.address))
        return refuse(runtime, CUDA_INVALID_VALUE, "the pointer is to host memory; use memset");
    CudaError error = check_side(runtime, &shape, ROLE_DESTINATION);
    if (error || !allocation)
        return error;
    bool host_can_see = allocation->kind == MEMORY_PINNED || allocation->kind == MEMORY_MANAGED;
    fill_add(runtime->streams, stream, &shape, (uint8_t)arguments[3]);
    if (host_can_see && !arguments[8])
        host_await(runtime->streams, stream->last);
    return CUDA_SUCCESS;
}

const RuntimeCall copy_calls[] = {
    {"cudaMemcpy", copy_row},
    {"cudaMemcpy2D", copy_rows},
    {"cudaMemcpy3D", copy_rows},
    {"cudaMemcpyToSymbol", copy_to_symbol},
    {"cudaMemcpyFromSymbol", copy_from_symbol},
    {"cudaGetSymbolAddress", get_symbol_address},
    {"cudaGetSymbolSize", get_symbol_size},
    {"cudaMemset", fill_rows},
    {0},
};
