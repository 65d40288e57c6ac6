/* The state of the timed GPU.
 *
 * In a cycle, dispatch.c hands out blocks, then each warp scheduler picks a ready warp
 * (scheduler.c) and issues its next instruction (issue.c). The instruction takes effect at once,
 * and its whole future is booked there and then. So each part always knows the next cycle in
 * which it is due, and idle cycles can be skipped. docs/timing-model.md tells the whole story. */
#pragma once

#include "gpu/timing/gpu.h"
#include "gpu/timing/sm.h"

/* What blocks take of an SM. */
typedef struct Resources {
    int blocks, warps, registers, shared;
} Resources;

/* A launch's time on one SM, which is busy with it while any of its blocks is there. */
typedef struct SmVisit {
    int blocks;
    bool has_begun;
    Cycle warm; /* When its arguments have arrived. */
    Cycle busy_since, busy_cycles;
} SmVisit;

/* A launch that has been submitted and has not ended. */
typedef struct Grid {
    SmVisit *visits; /* For each SM. */
    Run *run;
    Cycle from;
    uint64_t block_count, started, retired;
    Resources needs;    /* Of each block. */
    int register_count; /* On each warp's scoreboard. */
    Cycle drained;      /* When all that it has issued is done. */
} Grid;

/* What dispatch knows of an SM, whether or not that has ever been used. */
typedef struct Room {
    Resources taken;
    Cycle opens;
} Room;

/* Trace-driven simulation: blocks whose instructions come from a recording, and not from the
 * executor. Each function stands in for the executor's. */
typedef struct Feed {
    ThreadBlock *(*start_block)(struct Feed *feed, const Launch *launch, uint64_t index);
    void (*execute)(struct Feed *feed, Warp *warp, Effect *effect, Cycle now);
    void (*end_block)(struct Feed *feed, ThreadBlock *block, Cycle now);
} Feed;

struct Gpu {
    Executor *executor;
    Feed *feed; /* NULL, except in a replay. */
    const GpuSpec *spec;
    Costs costs;
    Hierarchy hierarchy;
    Pager *pager;
    void *pager_context;
    Cycle max_launch_cycles;
    int64_t instructions, max_instructions;
    bool has_faulted;

    ARRAY(Grid *) grids;     /* In the order of their submission. */
    ARRAY(Resident *) ended; /* To be retired in the next cycle. */
    Cycle dispatch_due;
    Queue dispatcher;
    int next_sm;
    Room *rooms;
    int resident_warps;

    Sm **sms;      /* NULL until used. */
    Cycle *sm_due; /* Of each: the earliest of its schedulers'. */
    int sm_limit;  /* No SM from here on has a block. */
};

static inline Counters *counters_at(const Gpu *gpu, Run *run, int cost)
{
    LiveCounters *live = run->live.items[cost];
    return live
               ? &live->counters
               : run_start_counting(gpu->executor->heap, run, cost, gpu->costs.list.items[cost].pc);
}

static inline int cost_index(const Gpu *gpu, const Cost *cost)
{
    return (int)(cost - gpu->costs.list.items);
}

/* The structural hazard, if any, that holds up the slot's next instruction. */
static inline Wait scheduler_gate(const Gpu *gpu, const WarpScheduler *scheduler,
                                  const WarpSlot *slot)
{
    if (scheduler->window)
        return window_wait(scheduler->window);
    return (Wait){.until = scheduler->opens[slot->next->unit],
                  .reason = slot->next->busy_reason,
                  .cause = cost_index(gpu, slot->next)};
}
