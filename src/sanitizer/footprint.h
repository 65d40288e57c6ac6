/* What one launch, copy, callback or line of the host's has touched, and whether two clash. */
#pragma once

#include "sanitizer/byte_set.h"
#include "sanitizer/handover.h"
#include "sanitizer/sanitizer.h"
#include "sanitizer/vector_clock.h"

/* The first is for what it releases, and the second for the rest. */
enum { TICKS_AN_OPERATION = 2 };

/* Who left a footprint, and when. */
typedef struct Actor {
    ActorKind kind;
    const Function *function; /* A launch's kernel, or the callback. */
    Span span;                /* Of the call; none where a lesson made it. */
    int device;               /* NONE for the host and for a callback. */
    int stream;               /* As the user counts them; NONE for the host. */
    ChainId chain;
    LogicalTime time;
    VectorClock *past; /* All that happens before its end. */
} Actor;

typedef enum {
    USE_READ,
    USE_PEEK, /* A volatile read. */
    USE_WRITE,
    USE_CHANGE, /* Besides USE_WRITE, unless the bytes were there already. */
    USE_FLAG,   /* A volatile write, without a fence before it. */
    USE_BLOCK_ATOMIC,
    USE_DEVICE_ATOMIC,
    USE_SYSTEM_ATOMIC,
    /* The rest are how one actor signals to another. */
    USE_POLL,    /* A volatile read that a loop waits on, or an atomic that only looks. */
    USE_TEST,    /* The host's one look at a volatile word, which decides a branch. */
    USE_ACQUIRE, /* Besides its own use: an atomic whose result is used, or a tested volatile read.
                  */
    USE_RELEASE, /* Besides its own use, a write by a thread that has fenced. */
    USE_COUNT,
} Use;

typedef struct Footprint {
    Actor actor;
    ByteSet uses[USE_COUNT];
    /* What it did before its last fence: all that a flag can hand over. It is one tick older. */
    struct Footprint *released;
    VectorClock own_past; /* For a line of the host's, since the host's own clock moves on. */
    int64_t began, ended; /* In the order in which things really ran. */
    bool lacks_fence;     /* Another has seen a flag that it raised without one. */
    Handover handover;    /* Of a launch. */
} Footprint;

Footprint *footprint_new(Heap *heap, const Actor *actor);
void footprint_free(Heap *heap, Footprint *footprint);
void footprint_add(Sanitizer *sanitizer, Footprint *footprint, Use use, Address start,
                   uint64_t size);
void footprint_fence(Sanitizer *sanitizer, Footprint *footprint);

/* Whether `newer` has touched exactly what `older` has, from the same line. */
bool footprint_repeats(Heap *heap, Footprint *newer, Footprint *older);
/* If `reader` has looked at a flag that `writer` has raised: the time up to which the writer's
 * chain happens before the reader. Else 0. */
LogicalTime footprint_hears(Heap *heap, Footprint *reader, Footprint *writer);
/* Reports a race if they clash and neither happens before the other. `first` ended first. */
void footprint_compare(Sanitizer *sanitizer, Footprint *first, Footprint *second);
