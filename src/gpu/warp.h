/* Blocks and warps, and what executing one instruction does to them. Nothing here knows of time:
 * the timed driver and the fast driver both call warp_execute(), and so compute the same.
 *
 * The lanes of a warp that stand at one instruction form a path. The path in the deepest call,
 * then with the lowest pc, runs first, and paths that reach the same place merge. The compiler
 * lays out code so that this rule reunites lanes as early as possible. */
#pragma once

#include "gpu/launch.h"

typedef uint64_t LaneMask; /* Bit 0 is lane 0. */

#define each_lane(lane, mask)                                                      \
    for (LaneMask lane##s_left = (mask), lane;                                     \
         lane##s_left && ((lane) = (LaneMask)__builtin_ctzll(lane##s_left), true); \
         lane##s_left &= lane##s_left - 1)

static inline int lane_count(LaneMask mask)
{
    return __builtin_popcountll(mask);
}

/* One lane asks system/ for a service, such as printf. Returns false after filling in `fault`. */
typedef struct TrapRequest {
    const Instruction *instruction;
    const uint64_t *arguments;
    uint64_t result;
    const struct Warp *warp; /* NULL on the host. */
    int lane;
    Span span; /* The innermost caller in the user's code. */
    Fault *fault;
} TrapRequest;

/* What the warps of one GPU run in. */
typedef struct Executor {
    Heap *heap;
    const Program *program;
    const GpuSpec *spec;
    Memory *memory;
    int device;
    Cycle now;                   /* What clock() reads. */
    struct Sanitizer *sanitizer; /* NULL unless checking. */
    bool (*trap)(void *context, TrapRequest *request);
    void *trap_context;
    /* NULL, or told of stores to global memory, so that a cache can follow untimed blocks. */
    void (*note_store)(void *context, Address address);
    void *store_context;
    /* Something outside, such as the host, may yet write what a spinning warp waits for. */
    bool may_be_woken;
    Fault fault;
    int64_t instructions;  /* Executed by warps so far, under either driver. */
    struct Engine *engine; /* Private to execute/. */
} Executor;

typedef enum {
    PATH_RUNS,
    PATH_YIELDED,     /* It spins on memory, and lets the warp's other paths have a turn. */
    PATH_AWAITS_MASK, /* At a shuffle, vote or __syncwarp, until the lanes that it names come. */
    PATH_AT_BARRIER,
} PathState;

typedef struct Path {
    int pc; /* A path that waits has already passed the instruction that it waits in. */
    PathState state;
    LaneMask lanes;
    struct Call *call; /* Whose registers and frame these lanes use. */
} Path;

typedef struct Warp {
    struct Block *block;
    int index; /* In its block. */
    LaneMask alive;
    ARRAY(Path) paths;     /* The one that runs next comes first; none once the warp has ended. */
    struct WarpCore *core; /* Private to execute/. */
} Warp;

typedef struct Block {
    const Launch *launch;
    uint64_t index; /* In the grid, with x running fastest. */
    Warp *warps;
    int warp_count;
    uint8_t *shared;
    int shared_bytes;
    int sm; /* NONE, unless the timed driver sets it for faults and findings to name. */
    struct BlockCore *core; /* Private to execute/. */
} Block;

/* One access or texture read of a warp. Addresses are whole, also for shared and local memory. */
typedef struct WarpAccess {
    AccessMode mode;
    Space space;
    int bytes; /* For each lane. */
    Address addresses[MAX_LANES];
    uint64_t values[MAX_LANES]; /* The first value read or written; only if `wants_values`. */
} WarpAccess;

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
} Effect;

typedef enum { WARP_CAN_RUN, WARP_AT_BARRIER, WARP_ENDED } WarpProgress;

Executor *executor_new(Heap *heap, const Program *program, const GpuSpec *spec, Memory *memory,
                       int device);

/* Whether the heap can hold one more block with its threads' local variables. */
bool block_has_room(const Executor *executor, const Launch *launch);
void block_raise_no_room(Executor *executor, const Launch *launch);
Block *block_new(Executor *executor, const Launch *launch, uint64_t index);
void block_free(Executor *executor, Block *block);

WarpProgress warp_progress(const Warp *warp);
/* Runs the first path's instruction; `effect` may be NULL. False after a fault. */
bool warp_execute(Executor *executor, Warp *warp, Effect *effect);

/* Hints to the host's caches that the warp will soon execute: first the one, later the other. */
void warp_prefetch_state(const Warp *warp);
void warp_prefetch_operands(const Warp *warp);

/* Gives up on a warp that has run too long: FAULT_ENDLESS, naming a thread and its loop. */
void warp_raise_endless(Executor *executor, const Warp *warp);

/* Memory as a lane sees it, for services. On a bad address these fill in the executor's fault and
 * return false. */
bool warp_load(Executor *executor, const Warp *warp, int lane, Address from, void *bytes,
               uint64_t size);
bool warp_store(Executor *executor, const Warp *warp, int lane, Address to, const void *bytes,
                uint64_t size);

/* What one lane sees at an address of any space. False where it may not read. */
bool warp_read_memory(const Executor *executor, const Warp *warp, int lane, Address address,
                      void *bytes, uint64_t size);
/* The lane's next pc, or NONE once it has ended. */
int warp_lane_pc(const Warp *warp, int lane);
/* An operand's value for one lane, in the call where that lane stands. */
uint64_t warp_read_operand(const Executor *executor, const Warp *warp, int lane, Operand operand,
                           ValueType type);
