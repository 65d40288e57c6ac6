/* cudaMemcpy, cudaMemset and their kin: the checks, after which streams/transfer.c does the work.
 */
#include "system/runtime/call.h"
#include "system/runtime/pinning.h"
#include "system/streams/order.h"

#include <inttypes.h>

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

/* CUDA knows the bounds of its own allocations. Past those of any other, a real copy corrupts
 * memory or crashes, so here it stops the program. */
static CudaError refuse_range(Runtime *runtime, const Allocation *allocation, const char *problem)
{
    if (allocation && allocation->kind == MEMORY_HOST && !runtime->hardware->options->script) {
        hardware_stop(runtime->hardware,
                      allocation->is_freed ? FAULT_USE_AFTER_FREE : FAULT_OUT_OF_BOUNDS,
                      runtime->hardware->host.call_span, "in %s, %s", runtime->call_name, problem);
        return CUDA_INVALID_VALUE;
    }
    return refuse(runtime, CUDA_INVALID_VALUE, "%s", problem);
}

static CudaError check_side(Runtime *runtime, const CopyShape *shape, const CopySide *side,
                            const char *role)
{
    bool names_pitch = shape->height > 1 && string_starts_with(runtime->call_name, "cudaMemcpy2D");
    if (side->pitch < shape->width)
        return refuse(runtime, names_pitch ? CUDA_INVALID_PITCH : CUDA_INVALID_VALUE,
                      "the %s's pitch of %" PRIu64 " bytes is less than a row's %" PRIu64, role,
                      side->pitch, shape->width);
    if (shape->depth > 1 && side->slice / shape->height < MAXIMUM(side->pitch, shape->width))
        return refuse(runtime, CUDA_INVALID_VALUE, "the %s has fewer rows than are copied", role);
    const Allocation *allocation = memory_find(runtime->hardware->memory, side->address);
    uint64_t room = allocation ? allocation->address + allocation->size - side->address : 0;
    uint64_t extent = side_extent(shape, side);
    uint64_t registered = registered_room(runtime, side->address);
    if (allocation && !allocation->is_freed && extent <= room)
        return extent <= registered ? CUDA_SUCCESS
                                    : refuse(runtime, CUDA_INVALID_VALUE,
                                             "cudaHostRegister pinned %" PRIu64
                                             " bytes of the %s, too few for %" PRIu64,
                                             registered, role, extent);

    Text problem = {0};
    text_format(&problem, "the %s", role);
    if (allocation && allocation->name)
        text_format(&problem, " '%s'", allocation->name);
    if (!allocation)
        text_append(&problem, side->address ? " points to no allocation" : " is NULL");
    else if (allocation->is_freed)
        text_format(&problem, " was freed on line %d", allocation->freed_at.line);
    else
        text_format(&problem, " has %" PRIu64 " bytes, too few for %" PRIu64, room, extent);
    CudaError error = refuse_range(runtime, allocation, text_string(&problem));
    text_free(&problem);
    return error;
}

/* Takes an address that lies in an allocation. */
static bool is_pageable(const Runtime *runtime, Address address)
{
    return is_pageable_at(runtime, memory_find(runtime->hardware->memory, address), address);
}

/* Pinned and managed memory pass for either side. */
static CudaError check_claim(Runtime *runtime, Address address, bool on_device, const char *role)
{
    if (on_device && is_pageable(runtime, address))
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "its direction says that the %s is on the GPU, but it is host memory; the "
                      "destination comes first",
                      role);
    return CUDA_SUCCESS;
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
    CudaError error = check_side(runtime, shape, &shape->to, "destination");
    if (!error)
        error = check_side(runtime, shape, &shape->from, "source");
    if (!error)
        error = check_claim(runtime, shape->to.address, kind & COPY_KIND_TO_DEVICE, "destination");
    if (!error)
        error = check_claim(runtime, shape->from.address, kind & COPY_KIND_FROM_DEVICE, "source");
    if (error)
        return error;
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
        if (symbol->address == address &&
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
    uint64_t offset = arguments[1];
    uint64_t size = arguments[3];
    int kind = (int)arguments[4];
    if (!symbol)
        return CUDA_INVALID_SYMBOL;
    if (offset > symbol->size || size > symbol->size - offset)
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "'%s' has %" PRIu64 " bytes, too few for %" PRIu64 " at offset %" PRIu64,
                      symbol->name, symbol->size, size, offset);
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
    CudaError error = check_side(runtime, &shape, &shape.to, "destination");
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
