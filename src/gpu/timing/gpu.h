/* One GPU, cycle by cycle: the timed driver. It lives in its executor's heap. */
#pragma once

#include "gpu/execute/executor.h"
#include "gpu/run.h"
#include "gpu/trace.h"

/* Asked about each cache line that a warp touches in global memory. Returns the cycle from which
 * the GPU can have it, which is later than `now` for a managed page that must migrate first. */
typedef Cycle Pager(void *context, Address address, int bytes, bool is_write, Cycle now);

typedef struct Gpu Gpu;

Gpu *gpu_new(Executor *executor);
/* `pager` may be NULL, as it is at first: then all memory is at hand. */
void gpu_set_pager(Gpu *gpu, Pager *pager, void *context);
/* A launch that is older than `launch_cycles`, or still runs once the GPU has issued `instructions`
 * in all, stops with FAULT_ENDLESS in the executor. 0 is no limit. */
void gpu_set_limits(Gpu *gpu, Cycle launch_cycles, int64_t instructions);

/* Works out what each instruction costs, unless that has been done. */
void gpu_prepare_costs(Gpu *gpu);
/* Its blocks may start from cycle `start` on, beside those of other launches. Borrows `run`,
 * which lives in the heap and needs only its `launch` filled in. A block must fit an SM. */
void gpu_submit(Gpu *gpu, Run *run, Cycle start);

/* Leaves out the blocks after the wave that has begun, unless they are few. The caller runs those
 * some other way. */
void gpu_cut_short(Gpu *gpu, Run *run);

/* Ends a launch at once, leaving the blocks that are under way in its `unfinished`. The caller runs
 * those some other way, and then the ones that have not started. */
void gpu_give_up(Gpu *gpu, Run *run, Cycle now);

/* The next cycle in which anything happens, or NEVER when idle. */
Cycle gpu_next_cycle(const Gpu *gpu);
/* Runs every cycle up to and including `last`, but stops early after one in which a launch ended
 * or faulted, or `*effort` ran out: each instruction takes one from it. Returns the last cycle run.
 * The state is the same however time is cut into calls. `effort` and `trace` may be NULL. */
Cycle gpu_advance(Gpu *gpu, Cycle last, int64_t *effort, Trace *trace);
/* One cycle, in which every SM and warp is looked at whether or not anything is due: the plain
 * definition that gpu_advance() must agree with. */
void gpu_tick(Gpu *gpu, Cycle cycle, Trace *trace);

void gpu_empty_caches(Gpu *gpu);
/* A copy or a memset wrote this range, through the last cache. */
void gpu_note_write(Gpu *gpu, Address address, uint64_t size);

/* NULL unless that warp is resident now. */
const Warp *gpu_find_warp(const Gpu *gpu, int launch, uint64_t block, int index);
/* The cycle from which a cache (that of `sm`, if private) holds the sector. It lies ahead while the
 * data is on its way, and is NEVER if the cache has made no room for it. */
Cycle gpu_cache_arrival(const Gpu *gpu, int level, int sm, Address address);
