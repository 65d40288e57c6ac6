/* One GPU, cycle by cycle: the timed driver. It lives in its executor's heap. */
#pragma once

#include "gpu/trace.h"

/* A launch and what has been measured of it so far. */
typedef struct Run {
    Launch launch;
    Cycle start, end; /* NEVER until it happens. */
    Cycle cycles;     /* Of the busiest SM. */
    Counters *by_pc;  /* For each instruction of the program; NULL for one that never ran. */
} Run;

typedef struct Gpu Gpu;

Gpu *gpu_new(Executor *executor);
/* Its blocks may start from cycle `start` on, beside those of other launches. Borrows `run`. */
void gpu_submit(Gpu *gpu, Run *run, Cycle start);

/* The next cycle in which anything happens, or NEVER when idle. */
Cycle gpu_next_cycle(const Gpu *gpu);
/* Runs every cycle up to and including `last`, but stops early after one in which a launch ended
 * or faulted. Returns the last cycle run. The state is the same however time is cut into calls.
 * `trace` may be NULL. */
Cycle gpu_advance(Gpu *gpu, Cycle last, Trace *trace);
/* One cycle, in which every SM and warp is looked at whether or not anything is due: the plain
 * definition that gpu_advance() must agree with. */
void gpu_tick(Gpu *gpu, Cycle cycle, Trace *trace);

void gpu_empty_caches(Gpu *gpu);
/* A copy or a memset wrote this range, through the last cache. */
void gpu_note_write(Gpu *gpu, Address address, uint64_t size);

/* NULL unless that warp is resident now. */
const Warp *gpu_find_warp(const Gpu *gpu, int launch, uint64_t block, int index);
/* Whether a cache (that of `sm`, if private) holds the sector now. */
bool gpu_cache_holds(const Gpu *gpu, int level, int sm, Address address);

/* The counters so far: of the whole launch, or of one line of `source`. */
Counters run_counters(const Run *run, const Program *program);
Counters run_line_counters(const Run *run, const Program *program, const Source *source, int line);
