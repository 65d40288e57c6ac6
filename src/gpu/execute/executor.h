/* Functional simulation: what instructions do, with no notion of how long they take.
 *
 * The timed driver calls warp_execute() for each instruction that it issues. The fast driver
 * calls warp_take_turn() for many at a time. Both end in the same handlers, and so compute the
 * same. */
#pragma once

#include "gpu/trap.h"
#include "gpu/warp.h"

/* What the warps of one GPU run in. */
typedef struct Executor {
    Heap *heap;
    const Program *program;
    const GpuSpec *spec;
    Memory *memory;
    int device;
    Cycle now;                       /* What clock() reads. */
    const struct Observer *observer; /* NULL, or told of each step: see observer.h. */
    void *observer_context;
    /* Returns false after filling in the request's fault. */
    bool (*trap)(void *context, TrapRequest *request);
    void *trap_context;
    /* Something outside, such as the host, may yet write what a spinning warp waits for. */
    bool may_be_woken;
    Fault fault;
    int64_t instructions;  /* Executed by warps so far, under either driver. */
    struct Engine *engine; /* See engine.h. */
} Executor;

typedef enum { WARP_CAN_RUN, WARP_AT_BARRIER, WARP_ENDED } WarpProgress;

Executor *executor_new(Heap *heap, const Program *program, const GpuSpec *spec, Memory *memory,
                       int device);

/* Whether the heap can hold one more block with its threads' local variables. */
bool block_has_room(const Executor *executor, const Launch *launch);
void block_raise_no_room(Executor *executor, const Launch *launch);
ThreadBlock *block_new(Executor *executor, const Launch *launch, uint64_t index);
void block_free(Executor *executor, ThreadBlock *block);

WarpProgress warp_progress(const Warp *warp);
/* Runs the first path's instruction; `effect` may be NULL. False after a fault. */
bool warp_execute(Executor *executor, Warp *warp, Effect *effect);

/* Runs until the warp ends, waits, or has had its turn. False after a fault. */
bool warp_take_turn(Executor *executor, Warp *warp);
/* Likewise, but stops after a load from global or shared memory, as a real warp would stall. */
bool warp_take_short_turn(Executor *executor, Warp *warp);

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
