/* One piece of work in a stream. Each kind is a small state machine: serving it moves it to its
 * next phase, and sets the cycle at which it is due again. */
#pragma once

#include "gpu/fast/fast.h"
#include "sanitizer/vector_clock.h"
#include "system/streams/timeline.h"

/* Rows of bytes, as cudaMemcpy3D moves them. A plain copy is one row. */
typedef struct CopySide {
    Address address;
    uint64_t pitch, slice; /* From one row, and one plane, to the next. */
} CopySide;

typedef struct CopyShape {
    CopySide to, from; /* A fill has no `from`. */
    uint64_t width, height, depth;
} CopyShape;

static inline Address row_address(const CopySide *side, uint64_t y, uint64_t z)
{
    return side->address + y * side->pitch + z * side->slice;
}

typedef enum {
    OPERATION_MARKER, /* Only waits: an event, or what a synchronising call waits for. */
    OPERATION_TRANSFER,
    OPERATION_LAUNCH,
    OPERATION_PREFETCH,
    OPERATION_CALLBACK,
} OperationKind;

typedef enum {
    PHASE_QUEUED,
    PHASE_SETUP,    /* It has started, but no data moves and no block runs yet. */
    PHASE_MOVING,   /* Data moves, blocks run, or the callback runs. */
    PHASE_DRAINING, /* Only time has to pass. */
    PHASE_DONE,
} OperationPhase;

typedef struct StreamOperation {
    Activity activity;
    OperationKind kind;
    OperationPhase phase;
    int stream_device; /* A copy may be queued on one GPU and carried out by another. */
    int64_t serial;    /* In the order of the host's calls. It breaks ties. */
    Cycle arrives;     /* When its command reaches the GPU. */
    Cycle due;         /* NEVER while it waits for something else. */
    ARRAY(struct StreamOperation *) after; /* What it waits for in other streams. */
    struct StreamOperation *next;          /* In its stream. */
    struct StreamOperation **engine;       /* What it must have to itself, or NULL. */

    /* Only for the sanitizer: see order.c. */
    ChainId chain;
    LogicalTime time;
    VectorClock past;            /* All that happens before its end. */
    struct Footprint *footprint; /* While it runs. */

    union {
        struct {
            CopyShape shape;
            int symbol_device; /* Whose copy of a __device__ variable is meant. */
            uint8_t fill_value;
            bool is_inline, owns_source;
            double limit, rate; /* Bytes a cycle: on free links, and now. */
            double left;        /* Bytes, as of the last time that the links were shared out. */
            Cycle drain;        /* From the last byte's arrival to the end. */
        } transfer;
        struct {
            FastRun *fast;
            Cycle paged_until; /* When the last page that the fast driver touched arrives. */
            int64_t began_at;  /* The GPU's count of instructions when it started. */
            bool is_on_gpu;
        } launch;
        struct {
            int destination;
            uint64_t size;
        } prefetch;
        struct {
            int function;
            int argument_count;
            Argument arguments[3];
        } callback;
    };
} StreamOperation;

/* Accepts NULL, which stands for no work at all. */
static inline bool is_unfinished(const StreamOperation *operation)
{
    return operation && operation->phase != PHASE_DONE;
}

typedef struct Stream {
    StreamOperation *last;
    int device;
    int number; /* As the timeline shows it: 0 for a default stream. */
    int priority;
    bool is_non_blocking, is_destroyed;
} Stream;
