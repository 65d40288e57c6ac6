/* Where execution calls the sanitizer. */
#pragma once

#include "gpu/execute/engine.h"

void check_block_start(Executor *executor, Block *block);
void check_block_end(Executor *executor, Block *block);

/* Around each instruction; not after one that changes paths, or that faults. */
void check_before(Step *step, const Op *op, const Effect *effect);
void check_after(Step *step, const Op *op, const Effect *effect);
/* An argument or a result went from the step's call to another. */
void check_passed_value(Step *step, RowRef from, Call *to, int word, int rows, LaneMask lanes);

/* Just before the waiting threads go on. */
void check_barrier(Executor *executor, Block *block);
void check_meeting(Executor *executor, Warp *warp, const Meeting *meeting);

/* The executor's fault has just been raised. */
void check_fault(Executor *executor, const Block *block);

/* The host loaded a byte whose state says that a kernel copied it from somewhere meaningless. */
void check_host_use(struct Sanitizer *sanitizer, int state, Span span);
