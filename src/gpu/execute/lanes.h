/* Single lanes of a warp: their values, where they stand, and their faults. */
#pragma once

#include "gpu/execute/engine.h"
#include "gpu/execute/state.h"

uint64_t lane_get(const Warp *warp, const WarpCall *call, RowRef ref, int lane, int rows);
void lane_set_result(const WarpCall *call, const Op *op, int lane, uint64_t value);
/* NULL once the lane has ended. */
const Path *warp_path_of(const Warp *warp, int lane);
uint64_t special_value(const Executor *executor, const Warp *warp, int lane, Special special);
uint64_t parameter_value(const Launch *launch, int offset, int rows);

/* The lane's number in its block. */
static inline int warp_thread(const Executor *executor, const Warp *warp, int lane)
{
    return warp->index * executor->spec->warp_size + lane;
}

/* An access by a thread of this block, for the caller to complete. */
AccessAttempt block_attempt(const Executor *executor, const ThreadBlock *block);
/* Adds who, where and when to the executor's fault, and tells the observer. Returns false. */
bool locate_fault(Executor *executor, const Warp *warp, int lane);
/* Raises and locates a fault that has no further facts. Returns false. */
bool lane_fault(Executor *executor, const Warp *warp, int lane, FaultKind kind, FaultReason reason,
                Span span);
