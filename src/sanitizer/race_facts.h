/* What a finding of a race holds. system/report/races.c puts it into words. */
#pragma once

#include "memory/fault.h"

/* The likely mistake behind a race between two threads. */
typedef enum {
    RACE_SAME_VALUE,
    RACE_LOST_UPDATE,
    RACE_SAME_STORE,
    RACE_BLOCK_ATOMIC,
    RACE_NO_FENCE,
    RACE_ACROSS_BLOCKS,
    RACE_ACROSS_WARPS,
    RACE_WITHIN_WARP,
    RACE_VOLATILE_WARP,
} RaceCause;

typedef struct ThreadRace {
    AccessFacts access, other_access;
    Dim3 other_block, other_thread;
    RaceCause cause;
} ThreadRace;

typedef enum { ACTOR_HOST, ACTOR_LAUNCH, ACTOR_COPY, ACTOR_MEMSET, ACTOR_CALLBACK } ActorKind;

typedef struct StreamSide {
    ActorKind kind;
    AccessMode mode;
    const Function *function;
    int line;   /* 0 where a lesson made the call. */
    int stream; /* NONE for the host. */
    int device; /* Likewise. */
} StreamSide;

/* The likely mistake behind a race between two operations, or with the host. */
typedef enum {
    STREAM_NO_WAIT,
    STREAM_NO_HOST_WAIT,
    STREAM_NO_FENCE,
    STREAM_BLOCK_ATOMIC,
    STREAM_DEVICE_ATOMIC,
} StreamCause;

typedef struct StreamRace {
    StreamSide earlier, later;
    StreamCause cause;
    /* The allocation, and the part of it that both use. */
    const char *name; /* NULL where unknown. */
    int made_line;
    Indexing indexing;
    unsigned long long first, last;
} StreamRace;
