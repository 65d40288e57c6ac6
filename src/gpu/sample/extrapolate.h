/* From a sample to the time of the whole launch. */
#pragma once

#include "base/cycle.h"

typedef struct LaunchEstimate {
    double cycles; /* From the first block's dispatch to the last store, on an idle GPU. */
    double fixed;  /* The part that is spent only once: starting up, and draining. */
    double busy;   /* How long it keeps the GPU's busiest part from other launches. */
    double room;   /* The share of the GPU's places for blocks that it takes, up to 1. */
    Cycle link_until;
    int64_t page_faults, fault_rounds; /* In all, and how many of them follow one another. */
} LaunchEstimate;

struct Replayer;
struct Sample;

LaunchEstimate extrapolate(struct Replayer *replayer, struct Sample *sample);
