/* Blocks and warps, and the record of what one instruction did.
 *
 * A warp executes in the SIMT way (single instruction, multiple threads): one instruction at a
 * time, for many lanes. The lanes that stand at one instruction form a path. A branch that they
 * disagree on cuts it in two, which is divergence. execute/paths.c brings them together again. */
#pragma once

#include "gpu/launch.h"

typedef uint64_t LaneMask; /* Bit 0 is lane 0. */

/* Loops over the lanes that are set, lowest first. */
#define each_lane(lane, mask)                                                      \
    for (LaneMask lane##s_left = (mask), lane;                                     \
         lane##s_left && ((lane) = (LaneMask)__builtin_ctzll(lane##s_left), true); \
         lane##s_left &= lane##s_left - 1)

static inline int first_lane(LaneMask lanes)
{
    return __builtin_ctzll(lanes);
}

static inline int lane_count(LaneMask mask)
{
    return __builtin_popcountll(mask);
}

/* In the order in which paths get their turn. */
typedef enum {
    PATH_RUNS,
    PATH_YIELDED,     /* It spins on memory, and lets the warp's other paths have a turn. */
    PATH_AWAITS_MASK, /* At a shuffle, vote or __syncwarp, until the lanes that it names come. */
    PATH_AT_BARRIER,
} PathState;

typedef struct Path {
    int pc; /* A path that waits has already passed the instruction that it waits in. */
    PathState state;
    LaneMask lanes;        /* Its active mask. */
    struct WarpCall *call; /* Whose registers and frame these lanes use. */
} Path;

typedef struct Warp {
    struct ThreadBlock *block;
    int index; /* In its block. */
    LaneMask alive;
    ARRAY(Path) paths;     /* The one that runs next comes first; none once the warp has ended. */
    struct WarpCore *core; /* See execute/state.h. */
} Warp;

typedef struct ThreadBlock {
    const Launch *launch;
    uint64_t index; /* In the grid, with x running fastest. */
    Warp *warps;
    int warp_count;
    uint8_t *shared;
    int shared_bytes;
    int sm; /* NONE, unless the timed driver sets it for faults and findings to name. */
    struct BlockCore *core; /* See execute/state.h. */
} ThreadBlock;

/* One access or texture read of a warp. Addresses are whole, also for shared and local memory. */
typedef struct WarpAccess {
    AccessMode mode;
    Space space;
    int bytes; /* For each lane. */
    Address addresses[MAX_LANES];
    uint64_t values[MAX_LANES]; /* The first value read or written; only if `wants_values`. */
} WarpAccess;

enum { WIDEST_ACCESS_BYTES = MAX_VECTOR * sizeof(uint64_t) };

/* What an instruction did, for the driver that times it. */
typedef struct Effect {
    int pc;
    LaneMask lanes;    /* Those of the path. */
    LaneMask executed; /* Those whose guard held; for a branch, those that jumped. */
    bool diverged;
    bool released_barrier;             /* By arriving last, or by ending. */
    bool wants_values;                 /* Set by the caller. */
    int access_count;                  /* 0 if no lane executed it. */
    WarpAccess accesses[MAX_ACCESSES]; /* In the instruction's order. */
    /* What each lane's write replaced; only if `wants_values`. */
    uint8_t overwritten[MAX_LANES][WIDEST_ACCESS_BYTES];
} Effect;
