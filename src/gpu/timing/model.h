/* The state of the timed GPU, and what its parts ask of each other.
 *
 * In a cycle, dispatch.c hands out blocks, then each scheduler picks a ready warp (scheduler.c) and
 * issues its next instruction (issue.c). The instruction takes effect at once, and its whole future
 * is booked there and then: so each part always knows the next cycle in which it is due, and idle
 * cycles can be skipped. */
#pragma once

#include "gpu/gpu.h"
#include "gpu/timing/coalescer.h"
#include "gpu/timing/hierarchy.h"
#include "gpu/timing/scoreboard.h"

typedef struct LiveCounters {
    Counters counters;
    int pc;
} LiveCounters;

/* What blocks take of an SM. */
typedef struct Resources {
    int blocks, warps, registers, shared;
} Resources;

/* A launch's time on one SM, which is busy with it while any of its blocks is there. */
typedef struct Visit {
    int blocks;
    bool has_begun;
    Cycle warm; /* When its arguments have arrived. */
    Cycle busy_since, busy_cycles;
} Visit;

/* A launch that has been submitted and has not ended. */
typedef struct Grid {
    struct Visit *visits; /* For each SM. */
    Run *run;
    Cycle from;
    uint64_t block_count, started, retired;
    Resources needs;    /* Of each block. */
    int register_count; /* On each warp's scoreboard. */
    Cycle drained;      /* When all that it has issued is done. */
} Grid;

/* A block that is resident on an SM. */
typedef struct Resident {
    Grid *grid;
    Block *block;
    int sm;
    Cycle start;
    int running_warps;
    int *slots; /* Of each of its warps. */
    Pending *registers;
} Resident;

/* A place for one warp. */
typedef struct Slot {
    Warp *warp; /* NULL while it is free. */
    Resident *resident;
    const Cost *next; /* NULL once the warp has ended. */
    Cycle since;      /* The cycle after its last issue. */
    Wait wait;        /* Until NEVER at a barrier. */
    Wait drain;       /* It cannot end before its accesses have left the SM. */
    Scoreboard scoreboard;
    int scheduler;
} Slot;

/* A warp can issue once its own wait is over and a gate is open: that of the instruction's unit,
 * or that of the reorder window where the machine has one. */
enum { GATE_WINDOW = UNIT_COUNT, GATE_COUNT };

/* All that choosing needs to know of a warp, kept small because every choice reads many. */
typedef struct Candidate {
    Cycle ready;
    int slot, gate;
} Candidate;

typedef struct Scheduler {
    Cycle due;
    Queue issue, reads;
    ARRAY(Candidate) warps; /* Oldest first. */
    int last;               /* The place among them of the warp chosen last, or of its successor. */
    enum { LAST_HAS_ENDED, LAST_ISSUED, LAST_IS_SWITCHING_IN } last_state;
    Cycle opens[GATE_COUNT];
    Queue units[UNIT_COUNT];
    Ring memory_queue;
    struct Window *window; /* NULL for a machine that issues in order. */
} Scheduler;

enum { CONSTANT_LINE_BYTES = 64, CONSTANT_WAYS = 4 };

typedef struct Sm {
    int index;
    Scheduler *schedulers;
    Slot *slots;
    Queue banks, constant, barrier, starter;
    Port port;
    Cache constant_cache;
    int fetched_pc; /* How far the latest kernel's code has been fetched. */
    Queue fetch;
    uint8_t *predictor;
} Sm;

/* What dispatch knows of an SM, whether or not that has ever been used. */
typedef struct Room {
    Resources taken;
    Cycle opens;
} Room;

struct Gpu {
    Executor *executor;
    const GpuSpec *spec;
    Costs costs;
    Hierarchy hierarchy;
    Pager *pager;
    void *pager_context;
    Cycle max_launch_cycles;
    int64_t instructions, max_instructions;
    bool has_faulted;

    ARRAY(Grid *) grids; /* In the order of their submission. */
    ARRAY(Resident *) ended;
    Cycle dispatch_due;
    Queue dispatcher;
    int next_sm;
    Room *rooms;
    int resident_warps;

    Sm **sms;      /* NULL until used. */
    Cycle *sm_due; /* Of each: the earliest of its schedulers'. */
    int sm_limit;  /* No SM from here on has a block. */
};

/* One instruction as it issues. */
typedef struct Issue {
    Sm *sm;
    Scheduler *scheduler;
    Slot *slot;
    const Cost *cost;
    Counters *counters;
    Trace *trace; /* NULL unless this SM is being recorded. */
    Cycle now;
    Cycle start; /* Later than `now` only out of order, while its operands are on their way. */
    Wait result;
    bool mispredicted;
    const WarpAccess *access; /* The one of the effect's that is being booked. */
    Effect effect;
} Issue;

/* dispatch.c. Returns true if a launch ended. */
bool dispatch_cycle(Gpu *gpu, Cycle now, Trace *trace);
void dispatch_end_warp(Gpu *gpu, Slot *slot, Cycle now);

/* scheduler.c */
Sm *sm_new(Gpu *gpu, int index);
void scheduler_add(Gpu *gpu, Sm *sm, int slot, Wait first);
/* With `look`, also asks the schedulers that are not due. */
void schedulers_cycle(Gpu *gpu, Cycle now, bool look, Trace *trace);
Wait scheduler_gate(const Gpu *gpu, const Scheduler *scheduler, const Slot *slot);

/* issue.c */
void issue_instruction(Gpu *gpu, Issue *issue);
/* Finds the warp's next instruction and what that waits for, `least` if nothing longer. */
void prepare_next(const Gpu *gpu, Sm *sm, Slot *slot, Wait least);

/* access.c */
void book_access(Gpu *gpu, Issue *issue);
void book_shuffle(Gpu *gpu, Issue *issue);

/* speculation.c */
struct Window *window_new(const Gpu *gpu);
void window_enter(Scheduler *scheduler, Wait result);
Wait window_wait(const Scheduler *scheduler);
/* Guesses which way a branch goes, learns from it, and tells whether the guess was right. */
bool predict_branch(const Gpu *gpu, Sm *sm, int pc, bool is_taken);

/* run.c */
Counters *run_start_counting(const Gpu *gpu, Run *run, int cost);
void run_pack_counters(Heap *heap, Run *run);

static inline Counters *counters_at(const Gpu *gpu, Run *run, int cost)
{
    LiveCounters *live = run->live.items[cost];
    return live ? &live->counters : run_start_counting(gpu, run, cost);
}

static inline int cost_index(const Gpu *gpu, const Cost *cost)
{
    return (int)(cost - gpu->costs.list.items);
}

/* recorder.c. The first returns `trace` if cycles up to `now` are to be recorded, else NULL. */
Trace *record_until(const Gpu *gpu, Trace *trace, Cycle now);
void record_block_start(const Gpu *gpu, Trace *trace, const Resident *resident);
void record_block_end(Trace *trace, const Resident *resident, Cycle now);
void record_issue(const Issue *issue, LaneMask alive);
void record_passes(const Gpu *gpu, const Issue *issue, const Passes *passes, Cycle first,
                   int interval);
void record_sectors(const Gpu *gpu, const Issue *issue, const Journey *journey,
                    const Sector *sectors, int count);
void record_access(const Gpu *gpu, const Issue *issue, int sector_count, int ideal_sectors,
                   const Passes *passes);
void record_states(const Gpu *gpu, Trace *trace, const Sm *sm, Cycle now);
