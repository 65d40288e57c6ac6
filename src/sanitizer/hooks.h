/* Where execution calls the sanitizer. */
#pragma once

#include "gpu/execute/engine.h"

void check_block_start(Executor *executor, Block *block);
void check_block_end(Executor *executor, Block *block);

/* Just before it executes. */
void check_instruction(Step *step, const Op *op, const Effect *effect);
/* A service, such as printf, has read a lane's memory. */
void check_service_read(Executor *executor, const Warp *warp, int lane, Address from,
                        uint64_t size);
/* An argument or a result went from the step's call to another. */
void check_passed_value(Step *step, RowRef from, Call *to, int word, int rows, LaneMask lanes);

/* Just before the waiting threads go on. */
void check_barrier(Executor *executor, Block *block);
void check_meeting(Executor *executor, Warp *warp, const Meeting *meeting);

/* The executor's fault has just been raised. */
void check_fault(Executor *executor, const Block *block);

/* A mask, a shift or a conversion between integers: it may want only a part of its operand. */
bool instruction_moves_bytes(const Instruction *instruction);

/* The host loaded a byte whose state says that a kernel copied it from somewhere meaningless. */
void check_host_use(struct Sanitizer *sanitizer, int state, Span span);
