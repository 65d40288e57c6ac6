/* A bug that the sanitizer found, as facts. system/report/findings.c puts them into words. */
#pragma once

#include "memory/fault.h"

/* name, the word in reports */
#define FINDING_KINDS(X)                \
    X(OUT_OF_BOUNDS, "out-of-bounds")   \
    X(MISALIGNED, "misaligned")         \
    X(HOST_POINTER, "host-pointer")     \
    X(DEVICE_POINTER, "device-pointer") \
    X(USE_AFTER_FREE, "use-after-free") \
    X(UNINITIALIZED, "uninitialized")   \
    X(RACE, "race")                     \
    X(BARRIER, "barrier")               \
    X(BAD_MASK, "bad-mask")             \
    X(ASSERTION, "assertion")           \
    X(DIVIDE_BY_ZERO, "divide-by-zero") \
    X(STACK_OVERFLOW, "stack-overflow") \
    X(DEADLOCK, "deadlock")             \
    X(ENDLESS, "endless-loop")          \
    X(LIMIT, "limit")

#define X(name, word) FINDING_##name,
typedef enum { FINDING_KINDS(X) } FindingKind;
#undef X

/* What exactly was found. The comments name the member of Finding that says more. */
typedef enum {
    FOUND_FAULT,            /* fault */
    FOUND_THREAD_RACE,      /* race */
    FOUND_STREAM_RACE,      /* stream_race */
    FOUND_SHADOW_FULL,      /* watched_mib */
    FOUND_UNWRITTEN_SHARED, /* value */
    FOUND_UNWRITTEN_MEMORY, /* value */
    FOUND_ABSENT_SOURCE,    /* value */
    FOUND_EARLY_EXIT,
    FOUND_SKIPPED_BARRIER, /* skip */
    FOUND_TWO_BARRIERS,
    FOUND_MASK_OMITS_CALLER, /* mask */
    FOUND_MASK_NAMES_ABSENT, /* mask */
    FOUND_MASKS_DIFFER,      /* mask */
} FindingReason;

typedef enum {
    RACE_SAME_VALUE,
    RACE_LOST_UPDATE,
    RACE_SAME_STORE,
    RACE_ACROSS_BLOCKS,
    RACE_ACROSS_WARPS,
    RACE_WITHIN_WARP,
} RaceCause;

typedef struct ThreadRace {
    AccessFacts access, other_access;
    Dim3 other_block, other_thread;
    RaceCause cause;
} ThreadRace;

typedef enum { ACTOR_HOST, ACTOR_LAUNCH, ACTOR_COPY, ACTOR_MEMSET } ActorKind;

typedef struct StreamSide {
    ActorKind kind;
    AccessMode mode;
    const Function *kernel;
    int line;   /* 0 where a lesson made the call. */
    int stream; /* NONE for the host. */
} StreamSide;

typedef struct StreamRace {
    StreamSide earlier, later;
    /* The allocation, and the part of it that both use. */
    const char *name; /* NULL where unknown. */
    int made_line;
    Indexing indexing;
    unsigned long long first, last;
} StreamRace;

typedef enum { VALUE_MATTERS, VALUE_IS_PRINTED, VALUE_REACHES_HOST } ValueUse;

/* Where an uninitialised value came from, and where it came to matter. */
typedef struct UndefinedValue {
    AccessFacts read;
    int source_lane; /* Of a shuffle. */
    ValueUse use;
    int use_line;
} UndefinedValue;

typedef struct MaskMistake {
    Opcode op;
    int lane; /* The one that is left out, is absent, or gives `other_mask`. */
    unsigned long long mask, other_mask;
} MaskMistake;

typedef struct Finding {
    FindingKind kind;
    FindingReason reason;
    bool is_note; /* Worth knowing, but no bug. */
    Span span;
    Span other; /* A race's earlier side; its source is NULL where there is none. */
    /* The first time that it happened. On the host and between streams, launch and sm are NONE;
     * under the fast driver, sm is. */
    int device, launch, sm;
    Cycle cycle;
    Dim3 block, thread;
    LaunchShape shape;
    union {
        Fault fault;
        ThreadRace race;
        StreamRace stream_race;
        UndefinedValue value;
        MaskMistake mask;
        struct {
            int work_line, waiting;
        } skip;
        int watched_mib;
    };
} Finding;

const char *finding_kind_name(FindingKind kind);
/* Borrows the fault's text. */
Finding finding_from_fault(const Fault *fault, bool on_host);

/* 0 for no place. */
static inline int span_line(Span span)
{
    return span.source ? span.line : 0;
}
