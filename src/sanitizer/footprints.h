/* Races between whole launches and copies. Each leaves a footprint: the ranges of memory that it
 * read and wrote. Two race if theirs clash and the program put neither before the other, whether
 * or not they happened to run at the same time. Each line of the host's code leaves one too, in
 * pinned and managed memory, while there is work that the host has not waited for. */
#pragma once

#include "sanitizer/sanitizer.h"

/* Happens-before among operations: what is sure to have ended by some point. Operations are
 * numbered in the order of the host's calls, and bit n stands for number `serial` - n. Any that
 * lies further back is taken to have ended. */
typedef struct Predecessors {
    int64_t serial;
    uint64_t ended;
} Predecessors;

enum { PAST_OPERATIONS = 64 };

void past_join(Predecessors *past, Predecessors other);

/* A launch, a copy, a memset, or a line of the host's. */
typedef struct Actor {
    ActorKind kind;
    const Function *kernel;
    Span span;          /* Of the call; none where a lesson made it. */
    int device, stream; /* NONE for the host. */
    Predecessors past;  /* As of its own end. The host's counts from the last operation. */
} Actor;

typedef enum {
    USE_READ,
    USE_ATOMIC,
    USE_WRITE,
    USE_CHANGE, /* Besides USE_WRITE, unless the bytes were there already. */
    USE_COUNT,
} Use;

typedef struct Footprint Footprint;

/* Lives in the heap. A launch's is filled in as its blocks run, once it is its `observer_data`. */
Footprint *footprint_begin(Sanitizer *sanitizer, const Actor *actor);
void footprint_add(Sanitizer *sanitizer, Footprint *footprint, Use use, Address start,
                   uint64_t size);
/* Compares it with those that have ended, and takes it over. */
void footprint_end(Sanitizer *sanitizer, Footprint *footprint, Cycle now);

/* Where the host stands among the operations, for the accesses that follow. */
void footprints_place_host(Sanitizer *sanitizer, Predecessors past);
/* Whether there is any operation that such an access could race with. */
bool footprints_concern_host(const Sanitizer *sanitizer);
void footprints_add_host(Sanitizer *sanitizer, Span span, Address start, uint64_t size,
                         bool is_write);

/* For whatever may put operations in order behind the streams' backs, such as a look at a flag.
 * Nothing that has begun by now will be found to race. */
void footprints_excuse(Sanitizer *sanitizer);
