/* The instructions that only write a register, for any set of lanes. */
#include "gpu/execute/calls.h"
#include "gpu/execute/handlers.h"
#include "gpu/execute/lanes.h"
#include "isa/arithmetic.h"

static void write_result(WarpStep *step, const Op *op, const uint32_t *values, RowMask lanes)
{
    for (int i = 0; i < op->result_rows * ROW_LANES; i += ROW_LANES)
        step->engine->loops->blend(step_register(step, op->results[0] + i), values + i, lanes);
}

/* Predication: every lane computes, and only the active ones keep their result. */
bool execute_arithmetic(WarpStep *step, Op *op, RowMask lanes)
{
    _Alignas(32) uint32_t values[2 * ROW_LANES];
    op->loop(values, step_row(step, op->operands[0]), step_row(step, op->operands[1]),
             step_row(step, op->operands[2]));
    write_result(step, op, values, lanes);
    return true;
}

/* A library function is slow, so a lane with its neighbour's operands takes its result too. */
bool execute_math(WarpStep *step, Op *op, RowMask lanes)
{
    const uint32_t *first = step_row(step, op->operands[0]);
    const uint32_t *second = step_row(step, op->operands[1]);
    uint64_t last_a = 0, last_b = 0, value = 0;
    bool has_value = false;
    each_lane (lane, lanes) {
        uint64_t a = row_get(first, lane, op->result_rows);
        uint64_t b = row_get(second, lane, op->result_rows);
        if (!has_value || a != last_a || b != last_b)
            value = arithmetic_evaluate(op->instruction, a, b, 0);
        row_set(step_register(step, op->results[0]), lane, op->result_rows, value);
        has_value = true;
        last_a = a;
        last_b = b;
    }
    return true;
}

/* Counts on from the first lane's position, a run of x at a time, to spare the divisions. */
static void fill_thread_index(const WarpStep *step, Special axis, uint32_t *values)
{
    Dim3 size = step->warp->block->launch->block;
    uint32_t first = warp_thread(step->executor, step->warp, step->first_lane);
    Dim3 at = size.y * size.z == 1 ? (Dim3){first} : dim3_position(size, first);
    for (uint32_t lane = 0; lane < ROW_LANES;) {
        uint32_t start = axis == SPECIAL_THREAD_X ? at.x : axis == SPECIAL_THREAD_Y ? at.y : at.z;
        uint32_t rises = axis == SPECIAL_THREAD_X ? UINT32_MAX : 0;
        for (uint32_t i = 0; i < ROW_LANES; i++)
            values[lane + i] = start + (i & rises);
        lane += at.x < size.x ? size.x - at.x : ROW_LANES;
        at.x = 0;
        at.y = at.y + 1 == size.y ? 0 : at.y + 1;
        at.z += at.y == 0;
    }
}

bool execute_special(WarpStep *step, Op *op, RowMask lanes)
{
    _Alignas(32) uint32_t values[2 * ROW_LANES];
    Special special = op->instruction->operands[0].index;
    if (special <= SPECIAL_THREAD_Z) {
        fill_thread_index(step, special, values);
    } else if (special == SPECIAL_LANE) {
        for (int lane = 0; lane < ROW_LANES; lane++)
            values[lane] = step->first_lane + lane;
    } else {
        int lane = step->first_lane + first_lane(lanes);
        row_fill(values, 2, special_value(step->executor, step->warp, lane, special));
    }
    /* A loop that watches the clock is not idle, and under the fast driver must see it move. */
    if (special == SPECIAL_CLOCK) {
        step->engine->changes++;
        step->engine->clock_offset += step->engine->is_fast;
    }
    if (special < SPECIAL_ACTIVE_MASK && op->result_rows == 2)
        row_fill(values + ROW_LANES, 1, 0);
    write_result(step, op, values, lanes);
    return true;
}

/* As unsigned numbers, negative indices are too large. */
bool execute_bound(WarpStep *step, Op *op, RowMask lanes)
{
    const uint32_t *indices = step_row(step, op->operands[0]);
    const uint32_t *counts = step_row(step, op->operands[1]);
    int rows = rows_of(op->instruction->type);
    uint32_t may_fail = rows == 2;
    for (int lane = 0; lane < ROW_LANES; lane++)
        may_fail |= indices[lane] >= counts[lane];
    each_lane (lane, may_fail ? lanes : 0) {
        uint64_t index = row_get(indices, lane, rows), count = row_get(counts, lane, rows);
        if (index < count)
            continue;
        fault_raise_index(&step->executor->fault, op->instruction, index, count,
                          call_span(step->executor->program, step->call, op->instruction));
        return locate_fault(step->executor, step->warp, step->first_lane + (int)lane);
    }
    return true;
}

/* Memory is always coherent here, so a fence only matters to an observer and to timing. */
bool execute_nothing(WarpStep *step, Op *op, RowMask lanes)
{
    (void)step, (void)op, (void)lanes;
    return true;
}
