/* The GPUs' queued work: what CUDA's driver does between a call to the runtime and the hardware.
 *
 * Nothing here runs by itself or calls the host back. Each operation records the cycle at which it
 * is next due, and the computer's clock serves it then (dispatch.h). Nothing here refuses a request
 * either: runtime/ has checked it. */
#pragma once

#include "system/hardware/hardware.h"
#include "system/streams/operation.h"

enum { MAX_COPY_ENGINES = 3 };

/* What the streams know of one GPU. */
typedef struct DeviceQueues {
    struct Streams *streams; /* For the GPU's pager, whose context this is. */
    Stream default_stream;
    StreamOperation *engines[MAX_COPY_ENGINES]; /* What each is busy with. */
    StreamOperation *memory_engine; /* Likewise, for copies and fills within the device. */
    StreamOperation *peer_copy;     /* The last that all its later work must wait for. */
    VectorClock past;               /* What happens before all its later work. */
    unsigned peers;                 /* A bit for each GPU that it may reach directly. */
    struct Bookings *bookings;      /* Of the launches on the fast driver: see estimate.c. */
    Activity *migration;            /* The last batch of page faults. */
    Cycle migrating_until;
    double far_until[2]; /* How long its kernels' reads, and writes, have booked a link. */
} DeviceQueues;

/* Where the host's main thread stands with the queued work. */
typedef struct HostOrder {
    StreamOperation *awaits; /* It is blocked until this ends. */
    bool is_retrying;        /* Its call starts again after the wait. */
    bool has_waited;         /* Its call is one that synchronises, even if it did not block. */
    Activity *calling;       /* What its call has started. */
    VectorClock past;        /* All that happens before its next instruction. */
} HostOrder;

typedef struct Streams {
    Hardware *hardware;
    const Machine *machine;
    Heap *heap;

    DeviceQueues devices[MAX_GPUS];
    ARRAY(Stream *) created;        /* All except the default streams. */
    ARRAY(StreamOperation *) front; /* The first unfinished operation of each stream. */
    int64_t operation_count;
    StreamOperation *callback; /* The one that is running: there is one thread for them all. */
    HostOrder host;

    ARRAY(Activity *) activities;
    ARRAY(Run *) runs;

    struct Schedule *schedule;   /* NULL unless races are to be exposed: see schedule.h. */
    Sanitizer *race_detector;    /* NULL until the schedule needs one. */
    const Launch *latest_launch; /* To start. */

    StreamOperation *fast_launch;       /* While the fast driver runs it. */
    ARRAY(struct ManagedRange) managed; /* See managed.c. */
    bool has_far_memory;                /* See far_memory.c. */
    Cycle links_shared_at;              /* See bandwidth.c. */
} Streams;

/* Lives in the hardware's heap. */
Streams *streams_new(Hardware *hardware);
