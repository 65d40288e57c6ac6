/* What a handler sees as it executes an instruction for one path of a warp. */
#pragma once

#include "gpu/execute/engine.h"
#include "gpu/execute/state.h"

/* Where the lanes of an access lie, as distances in bytes from the first one's address. */
typedef struct AddressShape {
    _Alignas(32) int32_t distances[ROW_LANES];
    int64_t least, most;
    uint32_t bits; /* Of all distances together, to check their alignment. */
    uint32_t flags;
} AddressShape;

/* What executing one path's instructions needs at hand. */
struct WarpStep {
    uint32_t *tables[ROW_TABLE_COUNT];
    Executor *executor;
    Engine *engine;
    Warp *warp;
    WarpCall *call;
    Effect *effect;    /* NULL unless someone wants it. */
    int first_lane;    /* Of the half. */
    RowMask whole;     /* With these lanes, a result can overwrite its whole row. */
    uint8_t screening; /* The block's. */
    unsigned known_shapes;
    AddressShape shapes[SHARED_SHAPES + 1];
};

ALWAYS_INLINE uint32_t *step_row(const WarpStep *step, RowRef ref)
{
    return step->tables[ref.table] + ref.word;
}

ALWAYS_INLINE uint32_t *step_register(const WarpStep *step, int word)
{
    return step->tables[ROWS_REGISTERS] + word;
}

ALWAYS_INLINE void step_enter_half(WarpStep *step, int half)
{
    step->known_shapes = 0;
    step->first_lane = half * ROW_LANES;
    step->tables[ROWS_REGISTERS] =
        step->call->registers + call_lane_word(step->call, step->first_lane);
    step->whole = (RowMask)(step->call->lanes >> step->first_lane);
}

/* Leaves the shapes unset: they are large, and unknown anyway. */
ALWAYS_INLINE void step_begin(WarpStep *step, Executor *executor, Warp *warp, Effect *effect)
{
    step->call = warp->paths.items[0].call;
    step->tables[ROWS_CONSTANTS] = step->call->decoded->constants.items;
    step->tables[ROWS_BLOCK] = warp->block->core->rows;
    step->screening = warp->block->core->screening;
    step->executor = executor;
    step->engine = executor->engine;
    step->warp = warp;
    step->effect = effect;
    step_enter_half(step, 0);
}

/* The whole address that a lane of the step's half accesses. */
ALWAYS_INLINE Address step_address(const WarpStep *step, const Op *op, int lane)
{
    const uint32_t *row = step_row(step, op->operands[0]);
    return op->has_wide_address ? row_get(row, lane, 2) + op->offset
                                : op->window + (uint32_t)(row[lane] + op->offset);
}

/* step_address() for a whole row, in loops that vectorise. */
ALWAYS_INLINE void widen_addresses(const Op *op, const uint32_t *restrict row,
                                   Address *restrict addresses)
{
    Address window = op->window, offset = op->offset;
    if (op->has_wide_address)
        for (int lane = 0; lane < ROW_LANES; lane++)
            addresses[lane] = row_get(row, lane, 2) + offset;
    else
        for (int lane = 0; lane < ROW_LANES; lane++)
            addresses[lane] = window + (row[lane] + (uint32_t)offset);
}
