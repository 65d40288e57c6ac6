/* A bug that the sanitizer found, as facts. system/report/findings.c puts them into words. */
#pragma once

#include "memory/fault.h"
#include "sanitizer/race_facts.h"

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
    X(REFUSED_CALL, "refused-call")     \
    X(LIMIT, "limit")

#define X(name, word) FINDING_##name,
typedef enum { FINDING_KINDS(X) } FindingKind;
#undef X

/* What exactly was found. The comments name the member of Finding that says more. */
typedef enum {
    FOUND_FAULT,            /* fault */
    FOUND_REFUSED_CALL,     /* refusal */
    FOUND_THREAD_RACE,      /* race */
    FOUND_STREAM_RACE,      /* stream_race */
    FOUND_UNCHECKED,        /* unchecked */
    FOUND_UNWRITTEN_SHARED, /* value */
    FOUND_UNWRITTEN_MEMORY, /* value */
    FOUND_UNWRITTEN_LOCAL,  /* value */
    FOUND_UNWRITTEN_HEAP,   /* value */
    FOUND_UNWRITTEN_RESULT, /* value */
    FOUND_MISSING_RESULT,   /* value */
    FOUND_UNTRACED_VALUE,
    FOUND_ABSENT_SOURCE, /* value */
    FOUND_EARLY_EXIT,
    FOUND_SKIPPED_BARRIER, /* skip */
    FOUND_TWO_BARRIERS,
    FOUND_MASK_LEFT_OUT,     /* mask */
    FOUND_MASK_OMITS_CALLER, /* mask */
    FOUND_MASK_NAMES_ABSENT, /* mask */
    FOUND_MASKS_DIFFER,      /* mask */
} FindingReason;

/* A bound of the sanitizer's that the run has passed. */
typedef enum {
    UNCHECKED_MEMORY,
    UNCHECKED_SMALL_ACCESSES,
    UNCHECKED_READERS,
    UNCHECKED_FENCES,
    UNCHECKED_OLD_OPERATIONS,
    UNCHECKED_HANDOVER,
    UNCHECKED_JUMP,
    UNCHECKED_BITS,
    UNCHECKED_FINDINGS,
} Unchecked;

typedef enum { VALUE_MATTERS, VALUE_IS_PRINTED, VALUE_REACHES_HOST, VALUE_IS_RESULT } ValueUse;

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

/* A launch, or another call, that the runtime did not carry out. */
typedef struct Refusal {
    const char *call, *error;
    const Message *cause;
    bool is_launch, is_ignored;
} Refusal;

typedef struct Finding {
    FindingKind kind;
    FindingReason reason;
    bool is_note; /* Worth knowing, but no bug. */
    int mistake;  /* Of a race: see race_report.h. */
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
        Refusal refusal;
        ThreadRace race;
        StreamRace stream_race;
        UndefinedValue value;
        MaskMistake mask;
        struct {
            int work_line, waiting;
        } skip;
        struct {
            Unchecked bound;
            int amount;
        } unchecked;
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
