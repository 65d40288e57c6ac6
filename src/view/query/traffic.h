/* What is on its way between the host and the GPU in this cycle, and where its bytes are. */
#pragma once

#include "view/query/context.h"
#include "view/query/phases.h"

/* One direction of the link, with all that the run sends that way. */
typedef struct LinkLane {
    Direction direction;
    /* In bytes. Those that the GPU has yet to make count in the total alone. */
    double total, unsent, staged, arrived;
    bool has_staging; /* Some of it passes through the pinned buffer. */
    bool is_staging;  /* The CPU is copying it now. */
    double load;      /* The share of the link's peak that is in use now. */
    double crossed;   /* The share that has crossed, of the oldest transfer under way. */
    double gb_per_s;  /* So far: payload over the time that the transfers took, set-up and all. */
} LinkLane;

/* What the host or the GPU does besides moving payload. */
typedef struct SideWork {
    const Activity *activity; /* NULL for nothing. */
    ActivityPhase phase;
} SideWork;

typedef struct LinkTraffic {
    LinkLane lanes[2]; /* Those that the run uses, with the one to the GPU first. */
    int lane_count;
    bool has_copies;               /* And not only managed pages. */
    bool has_pageable, has_pinned; /* The kinds of the host's memory that are copied. */
    SideWork host, gpu;
    enum { CROSSING_NOTHING, CROSSING_COMMAND, CROSSING_REPLY } message;
    double message_share; /* Of its way. */
} LinkTraffic;

/* It has no lanes where several GPUs are in use: the topology view shows their links. */
LinkTraffic traffic_of(const ViewContext *at);
