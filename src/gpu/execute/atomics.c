/* A warp's atomics. Only one instruction executes at a time in the whole machine, so each is a
 * plain read, change and write. */
#include "gpu/execute/handlers.h"

/* The lanes take their turns in order. */
bool execute_atomic(WarpStep *step, Op *op, RowMask lanes)
{
    int size = op->element_bytes, rows = op->result_rows;
    step->engine->tally.atomic_lanes += lane_count(lanes);
    uint8_t *places[ROW_LANES];
    if (!find_places(step, op, lanes, true, places))
        return false;
    each_lane (lane, lanes) {
        uint8_t *bytes = places[lane];
        uint64_t old = read_value(bytes, size);
        write_value(bytes, size,
                    atomic_apply(op->instruction, old,
                                 row_get(step_row(step, op->operands[1]), lane, rows),
                                 row_get(step_row(step, op->operands[2]), lane, rows)));
        step->engine->changes += read_value(bytes, size) != old;
        row_set(step_register(step, op->results[0]), lane, rows, old);
    }
    return true;
}
