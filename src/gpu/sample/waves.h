/* How long a list of blocks takes, given what each needs: a fluid model of the block scheduler.
 * It has the waves, the tail, and the block that is still running when all others have ended. */
#pragma once

#include "base/heap.h"

/* In cycles. */
typedef struct BlockNeeds {
    double alone;  /* With the GPU to itself. */
    double sm;     /* Of the busiest part of its SM; no more than `alone`. */
    double shared; /* Of the busiest part of what all SMs share. */
} BlockNeeds;

/* The blocks start in order, on SMs that hold `places` of them each. */
double waves_cycles(Heap *heap, const BlockNeeds *blocks, int count, int sm_count, int places);
