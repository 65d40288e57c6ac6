/* Reaches into the rows for one lane. That is slow, and is for what is rare or differs by lane. */
#include "gpu/execute/lanes.h"

#include "gpu/execute/observer.h"
#include "memory/values.h"

/* A narrow argument is extended, since a register holds it so. */
uint64_t parameter_value(const Launch *launch, int offset, int rows)
{
    ValueType type = rows == 2 ? VALUE_U64 : VALUE_U32;
    array_each (parameter, &launch->kernel->parameters)
        if (parameter->offset == offset && parameter->type->kind == DATA_SCALAR &&
            parameter->type->size < 4)
            type = parameter->type->value;
    uint64_t bits = 0;
    int size = MINIMUM(value_bytes(type), launch->kernel->parameter_bytes - offset);
    if (offset >= 0 && size > 0)
        memcpy(&bits, launch->arguments + offset, size);
    return value_extend(type, bits);
}

uint64_t lane_get(const Warp *warp, const WarpCall *call, RowRef ref, int lane, int rows)
{
    const uint32_t *table = ref.table == ROWS_REGISTERS
                                ? call->registers + call_lane_word(call, lane)
                            : ref.table == ROWS_BLOCK ? warp->block->core->rows
                                                      : call->decoded->constants.items;
    return row_get(table + ref.word, 0, rows);
}

void lane_set_result(const WarpCall *call, const Op *op, int lane, uint64_t value)
{
    row_set(call->registers + call_lane_word(call, lane) + op->results[0], 0, op->result_rows,
            value);
}

const Path *warp_path_of(const Warp *warp, int lane)
{
    array_each (path, &warp->paths)
        if (path->lanes >> lane & 1)
            return path;
    return NULL;
}

int warp_lane_pc(const Warp *warp, int lane)
{
    const Path *path = warp_path_of(warp, lane);
    return path ? path->pc : NONE;
}

uint64_t special_value(const Executor *executor, const Warp *warp, int lane, Special special)
{
    Dim3 thread = dim3_position(warp->block->launch->block, warp_thread(executor, warp, lane));
    const Path *path = warp_path_of(warp, lane);
    switch (special) {
    case SPECIAL_THREAD_X: return thread.x;
    case SPECIAL_THREAD_Y: return thread.y;
    case SPECIAL_THREAD_Z: return thread.z;
    case SPECIAL_LANE: return lane;
    case SPECIAL_ACTIVE_MASK: return path ? path->lanes : 0;
    case SPECIAL_CLOCK:
        return executor->now + (executor->engine->is_fast ? executor->engine->clock_offset : 0);
    default: return warp->block->core->rows[special * ROW_LANES];
    }
}

uint64_t warp_read_operand(const Executor *executor, const Warp *warp, int lane, Operand operand,
                           ValueType type)
{
    const Path *path = warp_path_of(warp, lane);
    const WarpCall *call = path ? path->call : &warp->core->root;
    int rows = rows_of(type);
    switch (operand.kind) {
    case OPERAND_REGISTER:
        if (operand.index < 0 || operand.index + rows > call->decoded->register_rows)
            return 0;
        return lane_get(warp, call, (RowRef){ROWS_REGISTERS, operand.index * ROW_LANES}, lane,
                        rows);
    case OPERAND_PARAMETER: return parameter_value(warp->block->launch, operand.index, rows);
    case OPERAND_SPECIAL: return special_value(executor, warp, lane, operand.index);
    case OPERAND_FRAME: return WINDOW_LOCAL + call->frame + operand.bits;
    default: return operand.bits;
    }
}

AccessAttempt block_attempt(const Executor *executor, const ThreadBlock *block)
{
    const Launch *launch = block->launch;
    return (AccessAttempt){.program = executor->program,
                           .memory = executor->memory,
                           .device = executor->device,
                           .kernel = launch->kernel,
                           .arguments = launch->arguments,
                           .grid_blocks = dim3_volume(launch->grid),
                           .block_threads = dim3_volume(launch->block),
                           .shared_bytes = block->shared_bytes};
}

bool locate_fault(Executor *executor, const Warp *warp, int lane)
{
    const ThreadBlock *block = warp->block;
    Fault *fault = &executor->fault;
    assert(fault->kind != FAULT_NONE);
    fault->block = dim3_position(block->launch->grid, block->index);
    fault->thread = dim3_position(block->launch->block, warp_thread(executor, warp, lane));
    fault->shape = (LaunchShape){.grid = block->launch->grid, .block = block->launch->block};
    fault->sm = block->sm;
    fault->cycle = executor->now;
    if (executor->observer && executor->observer->fault)
        executor->observer->fault(executor, block);
    return false;
}

bool lane_fault(Executor *executor, const Warp *warp, int lane, FaultKind kind, FaultReason reason,
                Span span)
{
    fault_raise(&executor->fault, kind, reason, span);
    return locate_fault(executor, warp, lane);
}
