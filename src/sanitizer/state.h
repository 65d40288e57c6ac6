/* What the sanitizer remembers: of the whole run, with a part for each check, and of each block. */
#pragma once

#include "gpu/execute/calls.h"
#include "gpu/execute/lanes.h"
#include "sanitizer/cells.h"
#include "sanitizer/operations.h"
#include "sanitizer/origins.h"
#include "sanitizer/race_report.h"
#include "sanitizer/spill.h"

/* A thread's fence, or (with no epoch of its own to cover) the union of two nodes. */
typedef struct ReleaseNode {
    Epoch made; /* When. */
    ReleaseId parents[2];
    uint32_t block, thread;
    Epoch thread_epoch, warp_epoch, block_epoch; /* It covers their accesses before these. */
    int is_block_wide;                           /* It orders nothing for other blocks. */
    uint32_t visit;                              /* The last search that passed it. */
    ReleaseId seen_before; /* What that search had reached last in its bucket. */
} ReleaseNode;

typedef struct LaunchSerial {
    int launch;
    uint32_t serial; /* Of its first block. */
} LaunchSerial;

/* The clock and the graph of releases, for happens_before.c. */
typedef struct SyncOrder {
    Epoch epoch;
    int live_blocks;
    ARRAY(LaunchSerial) launches; /* Those that may still be running. */
    uint32_t next_serial;
    ARRAY(ReleaseNode) releases;
    ReleaseId forgotten;      /* Nodes up to this belong to launches that have ended. */
    uint32_t visit;           /* The number of the last search, */
    ReleaseId roots[2];       /* where it began, */
    ARRAY(ReleaseId) pending; /* its queue, */
    ReleaseId *seen;          /* and a hash table of the fences that it has reached, by block. */
    int64_t visits_left;

    SpillPool spilled;                  /* Of global memory, for the launches that are running. */
    bool has_fences, has_lane_barriers; /* Anywhere in the program. */
    bool has_lost_readers;
} SyncOrder;

struct Sanitizer {
    Heap *heap;
    const Program *program;
    Memory *memory;
    ARRAY(Finding) findings;
    ARRAY(FindingKey) symptoms; /* What was found, but is part of a mistake that is listed. */
    uint64_t cell_bytes;        /* Of the shadow of global memory. */
    SyncOrder order;
    OperationShadow operations;
    ARRAY(RacingPair) races; /* For race_report.c. */
    uint8_t *looks; /* For polls.c: the Look of each instruction, or 0 until it is asked for. */
    Origins origins;
};

typedef struct ThreadChecks {
    ReleaseId known, last_acquired; /* What it has acquired: in all, and last. */
    ReleaseId fenced;               /* What its next atomic publishes. */
    Epoch warp_epoch;               /* Of its last __syncwarp. */
    int work_pc;        /* Just after its last access, trap or test since a barrier; 0 for none. */
    int work_kernel_pc; /* Where the kernel itself then stood. */
    bool holds_lock;    /* Or has just tried to take one. */
} ThreadChecks;

typedef struct WarpChecks {
    Epoch epoch;     /* Of the last __syncwarp of all its lanes. */
    Epoch *partial;  /* [lane][other]: the last that ordered the two. NULL before the first. */
    LaneMask judged; /* Lanes that are known to have ended. */
    int64_t undefined_local_bytes; /* Its local memory needs a shadow only while it has some. */
} WarpChecks;

typedef struct BlockChecks {
    uint32_t serial, launch_serial; /* Its own number, and that of its launch's first block. */
    uint32_t launch_blocks;
    Epoch epoch;                   /* Of its last barrier. */
    bool has_fenced, has_acquired; /* Since then. */
    bool has_polled;   /* Has tested a global word that it read atomically or as volatile. */
    int barrier_pc;    /* Just after its last barrier; 0 for none. */
    SpillPool spilled; /* Of its shared memory, since then. */
    ReleaseId known, fenced;
    ThreadChecks *threads;
    WarpChecks *warps;
    ShadowCell *cells; /* The shadows of its shared memory: for racecheck, */
    uint8_t *states;   /* and for initcheck. */
} BlockChecks;

static inline Sanitizer *sanitizer_of(const Executor *executor)
{
    return executor->observer_context;
}

static inline BlockChecks *checks_of(const ThreadBlock *block)
{
    return block->core->observer_data;
}
