/* cudaMemcpy, cudaMemset and their kin: the checks, after which transfer.c does the work. */
#include "system/runtime/runtime.h"

#include <inttypes.h>

/* From a side's first byte to its last; UINT64_MAX if that overflows. */
static uint64_t side_extent(const Shape *shape, const Side *side)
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
static CudaError refuse_range(System *system, const Allocation *allocation, const char *problem)
{
    const State *state = system->state;
    if (allocation && allocation->kind == MEMORY_HOST && !system->options.script) {
        system_stop(system, allocation->is_freed ? FAULT_USE_AFTER_FREE : FAULT_OUT_OF_BOUNDS,
                    state->call_span, "in %s, %s", state->call_name, problem);
        return CUDA_INVALID_VALUE;
    }
    return refuse(system, CUDA_INVALID_VALUE, "%s", problem);
}

static CudaError check_side(System *system, const Shape *shape, const Side *side, const char *role)
{
    bool names_pitch =
        shape->height > 1 && string_starts_with(system->state->call_name, "cudaMemcpy2D");
    if (side->pitch < shape->width)
        return refuse(system, names_pitch ? CUDA_INVALID_PITCH : CUDA_INVALID_VALUE,
                      "the %s's pitch of %" PRIu64 " bytes is less than a row's %" PRIu64, role,
                      side->pitch, shape->width);
    if (shape->depth > 1 && side->slice / shape->height < MAXIMUM(side->pitch, shape->width))
        return refuse(system, CUDA_INVALID_VALUE, "the %s has fewer rows than are copied", role);
    const Allocation *allocation = memory_find(system->state->memory, side->address);
    uint64_t room = allocation ? allocation->address + allocation->size - side->address : 0;
    uint64_t extent = side_extent(shape, side);
    uint64_t registered = registered_room(system, side->address);
    if (allocation && !allocation->is_freed && extent <= room)
        return extent <= registered ? CUDA_SUCCESS
                                    : refuse(system, CUDA_INVALID_VALUE,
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
    CudaError error = refuse_range(system, allocation, text_string(&problem));
    text_free(&problem);
    return error;
}

/* Pinned and managed memory pass for either side. */
static CudaError check_claim(System *system, Address address, bool on_device, const char *role)
{
    if (on_device && is_pageable_at(system, memory_find(system->state->memory, address), address))
        return refuse(system, CUDA_INVALID_VALUE,
                      "its direction says that the %s is on the GPU, but it is host memory; the "
                      "destination comes first",
                      role);
    return CUDA_SUCCESS;
}

static bool is_empty(const Shape *shape)
{
    return shape->width == 0 || shape->height == 0 || shape->depth == 0;
}

CudaError runtime_copy(System *system, Stream *stream, const Shape *shape, int kind, CopyMode mode)
{
    if (kind < 0 || kind > COPY_KIND_DEFAULT)
        return refuse(system, CUDA_INVALID_DIRECTION, "%d is not a cudaMemcpyKind", kind);
    if (is_empty(shape))
        return CUDA_SUCCESS;
    CudaError error = check_side(system, shape, &shape->to, "destination");
    if (!error)
        error = check_side(system, shape, &shape->from, "source");
    if (!error)
        error = check_claim(system, shape->to.address, kind & 1, "destination");
    if (!error)
        error = check_claim(system, shape->from.address, kind & 2, "source");
    if (!error)
        copy_add(system, stream, shape, mode);
    return error;
}

/* `how` is (cudaMemcpyKind kind, cudaStream_t stream, bool is_async). */
static CudaError copy_as_told(System *system, const Shape *shape, const uint64_t *how)
{
    Stream *stream = stream_of_handle(system, how[1]);
    if (!stream)
        return CUDA_INVALID_HANDLE;
    return runtime_copy(system, stream, shape, (int)how[0], how[2] ? COPY_ASYNC : COPY_BLOCKING);
}

/* (to, from, size, kind, stream, is_async) */
static CudaError copy_row(System *system, const uint64_t *arguments)
{
    Shape shape = shape_of_row(arguments[0], arguments[1], arguments[2]);
    return copy_as_told(system, &shape, arguments + 3);
}

/* (to, pitch, slice, from, pitch, slice, width, height, depth, kind, stream, is_async) */
static CudaError copy_rows(System *system, const uint64_t *arguments)
{
    Shape shape = {{arguments[0], arguments[1], arguments[2]},
                   {arguments[3], arguments[4], arguments[5]},
                   arguments[6],
                   arguments[7],
                   arguments[8]};
    return copy_as_told(system, &shape, arguments + 9);
}

static const Symbol *symbol_at(System *system, Address address)
{
    array_each (symbol, &system->options.program->symbols)
        if (symbol->address == address &&
            (symbol->space == SPACE_GLOBAL || symbol->space == SPACE_CONSTANT))
            return symbol;
    refuse(system, CUDA_INVALID_SYMBOL,
           "it needs a __device__ or __constant__ variable itself, with no & and no quotes");
    return NULL;
}

/* (symbol, offset, other, size, kind, stream, is_async) */
static CudaError copy_symbol(System *system, const uint64_t *arguments, bool is_destination)
{
    const Symbol *symbol = symbol_at(system, arguments[0]);
    uint64_t offset = arguments[1];
    uint64_t size = arguments[3];
    int kind = (int)arguments[4];
    if (!symbol)
        return CUDA_INVALID_SYMBOL;
    if (offset > symbol->size || size > symbol->size - offset)
        return refuse(system, CUDA_INVALID_VALUE,
                      "'%s' has %" PRIu64 " bytes, too few for %" PRIu64 " at offset %" PRIu64,
                      symbol->name, symbol->size, size, offset);
    if (kind != COPY_KIND_DEFAULT && !(kind & (is_destination ? 1 : 2)))
        return refuse(system, CUDA_INVALID_DIRECTION, "its direction says that '%s' is on the host",
                      symbol->name);
    Address inside = symbol->address + offset;
    Shape shape = is_destination ? shape_of_row(inside, arguments[2], size)
                                 : shape_of_row(arguments[2], inside, size);
    return copy_as_told(system, &shape, arguments + 4);
}

static CudaError copy_to_symbol(System *system, const uint64_t *arguments)
{
    return copy_symbol(system, arguments, true);
}

static CudaError copy_from_symbol(System *system, const uint64_t *arguments)
{
    return copy_symbol(system, arguments, false);
}

static CudaError get_symbol_address(System *system, const uint64_t *arguments)
{
    const Symbol *symbol = symbol_at(system, arguments[1]);
    return symbol ? give_word(system, arguments[0], symbol->address) : CUDA_INVALID_SYMBOL;
}

static CudaError get_symbol_size(System *system, const uint64_t *arguments)
{
    const Symbol *symbol = symbol_at(system, arguments[1]);
    return symbol ? give_word(system, arguments[0], symbol->size) : CUDA_INVALID_SYMBOL;
}

/* (to, pitch, slice, value, width, height, depth, stream, is_async) */
static CudaError fill_rows(System *system, const uint64_t *arguments)
{
    Shape shape = {
        {arguments[0], arguments[1], arguments[2]}, {0}, arguments[4], arguments[5], arguments[6]};
    Stream *stream = stream_of_handle(system, arguments[7]);
    if (!stream || is_empty(&shape))
        return stream ? CUDA_SUCCESS : CUDA_INVALID_HANDLE;
    const Allocation *allocation = memory_find(system->state->memory, shape.to.address);
    if (allocation && is_pageable_at(system, allocation, shape.to.address))
        return refuse(system, CUDA_INVALID_VALUE, "the pointer is to host memory; use memset");
    CudaError error = check_side(system, &shape, &shape.to, "destination");
    if (error || !allocation)
        return error;
    bool host_can_see = allocation->kind == MEMORY_PINNED || allocation->kind == MEMORY_MANAGED;
    fill_add(system, stream, &shape, (uint8_t)arguments[3]);
    if (host_can_see && !arguments[8])
        host_await(system, stream->last);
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
