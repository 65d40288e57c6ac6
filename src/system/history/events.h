/* The moments worth jumping to or pausing at, found in a history's trace and timeline. */
#pragma once

#include "system/history/history.h"

/* name, the word that lessons use. Those that a warp causes must come before BLOCK_START. */
#define EVENT_KINDS(X)              \
    X(INSTRUCTION, "instruction")   \
    X(BRANCH, "branch")             \
    X(DIVERGENCE, "divergence")     \
    X(REUNION, "reunion")           \
    X(SHARED_LOAD, "shared_load")   \
    X(SHARED_STORE, "shared_store") \
    X(PASS, "pass")                 \
    X(CONFLICT, "conflict")         \
    X(GLOBAL_LOAD, "global_load")   \
    X(GLOBAL_STORE, "global_store") \
    X(MISS, "miss")                 \
    X(DATA_BACK, "data_back")       \
    X(BARRIER, "barrier")           \
    X(ATOMIC, "atomic")             \
    X(BLOCK_START, "block_start")   \
    X(BLOCK_END, "block_end")       \
    X(LAUNCH, "launch")             \
    X(LAUNCH_END, "launch_end")     \
    X(COPY, "copy")                 \
    X(COPY_MOVING, "copy_moving")   \
    X(COPY_END, "copy_end")         \
    X(FAULT, "fault")

typedef enum {
#define X(name, word) EVENT_##name,
    EVENT_KINDS(X)
#undef X
        EVENT_KIND_COUNT
} EventKind;

typedef struct EventFilter {
    EventKind kind;
    int warp; /* Into the trace's warps; NONE for any. */
    int line; /* 0 for any. */
} EventFilter;

const char *event_kind_name(EventKind kind);

/* The nearest cycle with such an event strictly after, or before, `cycle`; NEVER if none. */
Cycle event_after(const History *history, EventFilter filter, Cycle cycle);
Cycle event_before(const History *history, EventFilter filter, Cycle cycle);
