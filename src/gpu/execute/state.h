/* The state of running threads: their calls with their registers, their local memory, and their
 * barrier. */
#pragma once

#include "gpu/execute/decode.h"

/* An activation record, shared by the lanes that made the call together. */
typedef struct WarpCall {
    struct WarpCall *caller;
    DecodedFunction *decoded;
    uint32_t *registers;  /* Half after half. */
    uint32_t *shadows;    /* NULL, or an observer's shadow registers, laid out alike. */
    RegisterSet shadowed; /* The registers whose shadows are not all zero. */
    LaneMask lanes;       /* Those that have not yet returned from it. */
    int call_pc;
    int depth;
    int frame; /* Its offset in local memory. */
} WarpCall;

/* Watches a warp's loops, to tell work from waiting and waiting from being stuck. */
typedef struct LoopWatch {
    uint64_t changes_seen;
    uint64_t trips, quiet_trips; /* In all, and since memory last changed. */
    uint64_t saved_state;        /* A hash of the warp at an earlier quiet trip. */
    struct {
        const Instruction *instruction; /* The branch that closes it. */
        int depth;
        int traits; /* Of the inner loops too. */
    } loop;         /* The outermost that it has gone round of late. */
    int impatience;
    bool is_idle;    /* Proven: it repeats itself until someone else writes to memory. */
    bool is_waiting; /* Tells the fast driver to run something else. */
} LoopWatch;

/* Few warps ever have more, so most need no allocation for theirs. */
enum { INLINE_PATHS = 4 };

typedef struct WarpCore {
    WarpCall root;
    uint8_t *local;         /* Lane after lane. */
    uint8_t *local_shadows; /* NULL, or an observer's shadow of that. */
    int local_stride;
    bool is_parked;  /* At a barrier, or ended. */
    bool has_synced; /* It has run a __syncwarp. */
    LoopWatch watch;
    Path inline_paths[INLINE_PATHS];
} WarpCore;

typedef struct BlockCore {
    size_t bytes; /* Of the one allocation that holds the block and its warps. */
    uint32_t *rows;
    int unparked_warps;
    int arrived, arrived_true; /* Threads at the barrier, and those whose condition holds. */
    uint32_t barriers;         /* That it has passed. */
    uint8_t screening;
    bool has_polled; /* The screen has seen it run an atomic or a volatile load. */
    void *observer_data, *meter_data;
} BlockCore;

/* Where a lane's first register lies in `registers`, or in their shadows. */
ALWAYS_INLINE size_t call_lane_word(const WarpCall *call, int lane)
{
    return (size_t)(lane / ROW_LANES * call->decoded->register_rows) * ROW_LANES + lane % ROW_LANES;
}

ALWAYS_INLINE Op *call_op(const WarpCall *call, int pc)
{
    return &call->decoded->ops[pc - call->decoded->function->first_pc];
}

/* The barrier, shuffle or vote that a path waits in. */
ALWAYS_INLINE const Op *awaited_op(const Path *path)
{
    return call_op(path->call, path->pc - 1);
}
