/* The registers and the stack frame of a call in device code. */
#pragma once

#include "gpu/execute/engine.h"
#include "gpu/execute/state.h"

size_t call_register_bytes(const Executor *executor, const DecodedFunction *decoded);
/* Fills in a new call's frame addresses, and gives the warp enough local memory. */
void call_prepare(Executor *executor, Warp *warp, WarpCall *call);
/* The lanes leave it; it is freed with the last of them. */
void call_leave(Executor *executor, WarpCall *call, LaneMask lanes);
/* The innermost place in the user's code. */
Span call_span(const Program *program, const WarpCall *call, const Instruction *instruction);

/* Of a whole warp, where each lane has `stride` bytes. */
size_t local_bytes(const Executor *executor, int stride);
/* Moves a warp's local memory, which may be NULL, to where each lane has `stride` bytes. */
uint8_t *local_widen(Executor *executor, uint8_t *old, int old_stride, int stride);
