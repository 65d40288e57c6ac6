/* What a block's warps executed, kept so that the timing model can go through it afterwards. This
 * is trace-driven simulation: a rerun computes nothing, and changes no memory.
 *
 * A long block is recorded only in windows, which lie further and further apart. Each window
 * stands for itself and for the gap that follows it. */
#pragma once

#include "gpu/execute/executor.h"

typedef struct Recording Recording;

/* A warp's position is how many instructions it has executed. The first window begins at position
 * `origin`, and each is `window` long. Lives in the executor's heap. */
Recording *recording_new(Executor *executor, const ThreadBlock *block, int64_t origin,
                         int64_t window);
void recording_free(Recording *recording);

/* Whether the warp is in a window. Its positions must not fall from call to call. */
bool recording_wants(Recording *recording, const Warp *warp, int64_t position);
void recording_add(Recording *recording, const Warp *warp, const Effect *effect);
/* Notes the work of what the warp has just executed, whether or not that was recorded. */
void recording_weigh(Recording *recording, const Warp *warp, double work);
/* The warp goes on from a barrier. */
void recording_pass_barrier(Recording *recording, const Warp *warp, int64_t position);

int64_t recording_instructions(const Recording *recording);
bool recording_has_gaps(const Recording *recording);

/* A block that has only warps and their paths: as much as the timing model looks at. */
ThreadBlock *rerun_new(const Recording *recording, const Launch *launch);
void rerun_free(ThreadBlock *block);
/* Stands in for warp_execute(). Returns how many instructions this one stands for. */
double rerun_execute(Warp *warp, Effect *effect);
