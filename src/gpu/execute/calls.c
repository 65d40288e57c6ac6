/* Each call has registers of its own, so nothing is saved or restored. Local memory is the
 * stack, and grows by doubling as calls go deeper. */
#include "gpu/execute/calls.h"

size_t call_register_bytes(const Executor *executor, const DecodedFunction *decoded)
{
    return (size_t)executor->engine->halves * decoded->register_rows * ROW_BYTES;
}

size_t local_bytes(const Executor *executor, int stride)
{
    return (size_t)executor->engine->halves * ROW_LANES * stride;
}

uint8_t *local_widen(Executor *executor, uint8_t *old, int old_stride, int stride)
{
    assert(stride >= old_stride);
    uint8_t *local = heap_allocate(executor->heap, local_bytes(executor, stride));
    for (size_t lane = 0; old && lane < (size_t)executor->spec->warp_size; lane++)
        memcpy(local + lane * stride, old + lane * old_stride, old_stride);
    heap_release(executor->heap, old, local_bytes(executor, old_stride));
    return local;
}

void call_prepare(Executor *executor, Warp *warp, WarpCall *call)
{
    WarpCore *core = warp->core;
    int needed = call->frame + call->decoded->function->frame_bytes;
    if (needed > core->local_stride) {
        int stride = MAXIMUM(needed, 2 * core->local_stride);
        core->local = local_widen(executor, core->local, core->local_stride, stride);
        if (core->local_shadows)
            core->local_shadows =
                local_widen(executor, core->local_shadows, core->local_stride, stride);
        core->local_stride = stride;
    }
    array_each (address, &call->decoded->frame_addresses)
        for (int half = 0; half < executor->engine->halves; half++)
            row_fill(call->registers + call_lane_word(call, half * ROW_LANES) + address->word, 2,
                     WINDOW_LOCAL + call->frame + address->key);
}

void call_leave(Executor *executor, WarpCall *call, LaneMask lanes)
{
    assert((lanes & ~call->lanes) == 0);
    call->lanes &= ~lanes;
    if (call->lanes)
        return;
    size_t bytes = call_register_bytes(executor, call->decoded);
    heap_release(executor->heap, call->shadows, bytes);
    call->shadows = NULL;
    call->shadowed = 0;
    /* A kernel's own call is part of its block's allocation. */
    if (call->caller) {
        heap_release(executor->heap, call->registers, bytes);
        heap_release(executor->heap, call, sizeof *call);
    }
}

Span call_span(const Program *program, const WarpCall *call, const Instruction *instruction)
{
    Span span = instruction->span;
    for (; !span_is_users(span) && call->caller; call = call->caller)
        span = program->code.items[call->call_pc].span;
    return span;
}
