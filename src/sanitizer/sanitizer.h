/* Finds the bugs that do not stop a kernel: races, uninitialised values, misused barriers and
 * masks. Make one, with a Memory that tracks what is initialised, and set it as each executor's
 * `sanitizer`; it then watches either driver. Faults of warps become findings too. */
#pragma once

#include "gpu/warp.h"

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

typedef struct Finding {
    FindingKind kind;
    bool is_note; /* Worth knowing, but no bug. */
    Span span;
    Span other; /* A race's earlier side; its source is NULL where there is none. */
    const char *message;
    /* The first time that it happened. On the host and between streams, launch and sm are NONE;
     * under the fast driver, sm is. */
    int device, launch, sm;
    Cycle cycle;
    Dim3 block, thread;
} Finding;

typedef struct Sanitizer Sanitizer;

/* Lives in `heap`. */
Sanitizer *sanitizer_new(Heap *heap, const Program *program, Memory *memory);

/* In the order found, notes included. */
int sanitizer_finding_count(const Sanitizer *sanitizer);
const Finding *sanitizer_finding(const Sanitizer *sanitizer, int index);

const char *finding_kind_name(FindingKind kind);
/* Borrows the fault's message. */
Finding finding_from_fault(const Fault *fault, bool on_host);
