/* Atomics. Memory is always coherent here, so each is a plain read, change and write. */
#include "gpu/execute/engine.h"

static uint64_t atomic_sum(ValueType type, uint64_t old, uint64_t b)
{
    return type == VALUE_F32   ? compute_ADD_F32_ANY(old, b, 0)
           : type == VALUE_F64 ? compute_ADD_F64_ANY(old, b, 0)
                               : old + b;
}

static bool is_less(ValueType type, uint64_t a, uint64_t b)
{
    switch (type) {
    case VALUE_S32: return S32_from(a) < S32_from(b);
    case VALUE_S64: return S64_from(a) < S64_from(b);
    case VALUE_F32: return F32_from(a) < F32_from(b);
    case VALUE_F64: return F64_from(a) < F64_from(b);
    default: return a < b;
    }
}

uint64_t atomic_apply(const Instruction *instruction, uint64_t old, uint64_t b, uint64_t c)
{
    switch (instruction->atomic) {
    case ATOMIC_ADD: return atomic_sum(instruction->type, old, b);
    case ATOMIC_EXCHANGE: return b;
    case ATOMIC_MINIMUM: return is_less(instruction->type, b, old) ? b : old;
    case ATOMIC_MAXIMUM: return is_less(instruction->type, old, b) ? b : old;
    case ATOMIC_AND: return old & b;
    case ATOMIC_OR: return old | b;
    case ATOMIC_XOR: return old ^ b;
    case ATOMIC_INCREMENT: return old >= b ? 0 : old + 1;
    case ATOMIC_DECREMENT: return old == 0 || old > b ? b : old - 1;
    case ATOMIC_COMPARE_SWAP: return old == b ? c : old;
    }
    return old;
}

/* The lanes take their turns in order. */
bool execute_atomic(Step *step, Op *op, RowMask lanes)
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
