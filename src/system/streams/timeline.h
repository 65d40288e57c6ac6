/* What the streams have done, as the pictures and the profiler read it. */
#pragma once

#include "base/message.h"
#include "gpu/timing/gpu.h"
#include "system/description/links.h"

typedef enum {
    DIRECTION_TO_DEVICE,
    DIRECTION_TO_HOST,
    DIRECTION_ON_DEVICE,
    DIRECTION_PEER
} Direction;

typedef enum {
    ACTIVITY_COPY,
    ACTIVITY_LAUNCH,
    ACTIVITY_FILL,
    ACTIVITY_MIGRATION, /* Of managed pages, after a fault or a prefetch. */
    ACTIVITY_FAILURE,   /* A call that the runtime refused. It takes no time on the GPU. */
} ActivityKind;

/* One bar on the timeline. Cycles are NEVER until they are known. */
typedef struct Activity {
    ActivityKind kind;
    Span span;
    int device, stream;
    Cycle called, returned; /* The host is busy with it, or blocked, in between. */
    Cycle start;            /* Its set-up begins. */
    Cycle moving;           /* Data begins to move, or the first block starts. */
    Cycle end;

    Direction direction;
    int peer; /* Where a peer copy goes; it comes from `device`. */
    Address to, from;
    uint64_t bytes;
    uint64_t wire_bytes; /* With every packet's header. */
    /* Pageable memory passes through a pinned buffer, which the CPU copies between these cycles. */
    bool is_staged;
    Cycle staging_start, staging_end;

    Route route; /* The links that it crosses; none on one device. */
    int faults;  /* That a migration answers; 0 for a prefetch. */
    /* A peer copy that stops in the host's memory, because peer access is not enabled. */
    bool is_through_host;

    Run *run;            /* Of a launch. */
    bool is_estimate;    /* The launch was not timed in full. */
    bool is_lower_bound; /* The estimate leaves out how long its threads wait for each other. */

    const char *call;     /* Of a failure: "cudaMalloc", or the name of the kernel. */
    const char *error;    /* CUDA's name for it: "cudaErrorInvalidValue". */
    const Message *cause; /* As a clause: "a block has at most 1024 threads, not 1025". */
    bool is_noticed;      /* The program has looked at the error. */
} Activity;

/* Where one page of managed memory is. Until `arrives`, it is on its way from `previous`. */
typedef struct Residency {
    int home, previous; /* A GPU, NODE_HOST, or NONE for a page that nobody has touched. */
    Cycle arrives;
} Residency;
