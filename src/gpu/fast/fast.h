/* The fast driver: computes what a launch computes, with no timing.
 *
 * It runs one block at a time, each warp up to its next barrier. Only when a block waits for
 * another does it start more, up to as many as the GPU would hold at once. A launch that is
 * interleaved always has that many, and its warps take turns at every load. */
#pragma once

#include "gpu/execute/executor.h"

typedef struct FastRun FastRun;
struct Meter;

typedef enum { FAST_PAUSED, FAST_FINISHED, FAST_FAULTED } FastStop;

/* For blocks [first, first + count) of the launch, which it borrows. Lives in the heap. */
FastRun *fast_run_new(Executor *executor, const Launch *launch, uint64_t first, uint64_t count);
void fast_run_free(FastRun *run);
/* Takes over a block that another driver has begun, in place of the next that it would start. */
void fast_run_adopt(FastRun *run, ThreadBlock *block);
/* Shows all that it runs to the meter: see execute/meter.h. */
void fast_run_set_meter(FastRun *run, struct Meter *meter);

/* Runs about `effort` warp instructions. The state is the same however a run is cut into calls.
 * After FAST_FAULTED, see the executor's fault. */
FastStop fast_run_advance(FastRun *run, int64_t effort);
/* Gives up on a run that has gone on too long: FAULT_ENDLESS, for a warp that is still going. */
void fast_run_raise_endless(FastRun *run);

int64_t fast_run_instructions(const FastRun *run);
uint64_t fast_run_blocks_done(const FastRun *run);
/* Roughly how long the blocks run so far would take: the slowest of issuing their instructions,
 * moving their bytes and waiting out their latencies. */
Cycle fast_run_estimate(const FastRun *run);
