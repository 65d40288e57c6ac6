/* One streaming multiprocessor (SM): its resident blocks, its warp slots and its warp
 * schedulers. */
#pragma once

#include "gpu/timing/hierarchy.h"
#include "gpu/timing/scoreboard.h"
#include "gpu/timing/speculation.h"

/* A block that is resident on an SM. */
typedef struct Resident {
    struct Grid *grid;
    ThreadBlock *block;
    int sm;
    Cycle start;
    int running_warps;
    int *slots; /* Of each of its warps. */
    ScoreboardEntry *registers;
} Resident;

/* A place for one warp. */
typedef struct WarpSlot {
    Warp *warp; /* NULL while it is free. */
    Resident *resident;
    const Cost *next; /* NULL once the warp has ended. */
    Cycle since;      /* The cycle after its last issue. */
    Wait wait;        /* Until NEVER at a barrier. */
    Wait drain;       /* It cannot end before its accesses have left the SM. */
    Scoreboard scoreboard;
    int scheduler;
} WarpSlot;

/* A warp can issue once its own wait is over and a gate is open: that of the instruction's unit,
 * or that of the reorder buffer where the machine has one. */
enum { GATE_WINDOW = UNIT_COUNT, GATE_COUNT };

/* All that choosing needs to know of a warp, kept small because every choice reads many. */
typedef struct Candidate {
    Cycle ready;
    int slot, gate;
} Candidate;

typedef struct WarpScheduler {
    Cycle due;              /* The next cycle in which it may have a warp to issue from. */
    Queue issue, reads;     /* Its issue slots, and its ports to the register file. */
    ARRAY(Candidate) warps; /* Oldest first. */
    int last;               /* The place among them of the warp chosen last, or of its successor. */
    enum { LAST_HAS_ENDED, LAST_ISSUED, LAST_IS_SWITCHING_IN } last_state;
    Cycle opens[GATE_COUNT];
    Queue units[UNIT_COUNT];
    Ring memory_queue;
    ReorderBuffer *window; /* NULL for a machine that issues in order. */
} WarpScheduler;

enum { CONSTANT_LINE_BYTES = 64, CONSTANT_WAYS = 4 };

typedef struct Sm {
    int index;
    WarpScheduler *schedulers;
    WarpSlot *slots;
    Queue banks, constant;  /* Shared memory, and the constant cache. */
    Queue barrier, starter; /* Count warps in at a barrier, and start new ones. */
    Port port;
    Cache constant_cache;
    int fetched_pc; /* How far the latest kernel's code has been fetched. */
    Queue fetch;
    uint8_t *predictor; /* NULL until a branch is predicted, which a GPU never does. */
} Sm;

/* Lives in the hierarchy's heap. */
Sm *sm_new(const Hierarchy *hierarchy, int index);
