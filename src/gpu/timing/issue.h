/* The issue stage of an SM's pipeline. */
#pragma once

#include "gpu/timing/model.h"

/* One instruction as it issues. */
typedef struct Issue {
    Sm *sm;
    WarpScheduler *scheduler;
    WarpSlot *slot;
    const Cost *cost;
    Counters *counters;
    Trace *trace; /* NULL unless this SM is being recorded. */
    Cycle now;
    Cycle start; /* Later than `now` only out of order, while its operands are on their way. */
    Wait result; /* When its result can be used. */
    bool mispredicted;
    const WarpAccess *access; /* The one of the effect's that is being booked. */
    Effect effect;
} Issue;

void issue_instruction(Gpu *gpu, Issue *issue);
/* Finds the warp's next instruction and what that waits for, `least` if nothing longer. */
void prepare_next(const Gpu *gpu, Sm *sm, WarpSlot *slot, Wait least);
