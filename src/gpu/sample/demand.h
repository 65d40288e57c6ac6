/* What instructions ask of an SM, in a few sums. These only compare one block with another: the
 * times themselves come from a replay. */
#pragma once

#include "gpu/timing/costs.h"

/* Cycles of the whole SM, except for the last two. */
typedef enum {
    DEMAND_ISSUE,
    DEMAND_INT,
    DEMAND_FP32,
    DEMAND_FP64,
    DEMAND_SFU,
    DEMAND_PASSES,  /* At shared memory, L1 and the constant cache. */
    DEMAND_SECTORS, /* Asked of the caches. */
    DEMAND_LATENCY, /* Roughly how long one warp alone would take. */
    DEMAND_COUNT
} DemandKind;

typedef struct Demand {
    double of[DEMAND_COUNT];
} Demand;

static inline void demand_add(Demand *restrict total, const Demand *restrict part)
{
    for (int kind = 0; kind < DEMAND_COUNT; kind++)
        total->of[kind] += part->of[kind];
}

/* Of an instruction whose addresses are unknown or do not matter. */
Demand demand_of_cost(const GpuSpec *spec, const Cost *cost);
Demand demand_of_access(const Executor *executor, const Cost *cost, const Effect *effect);
/* The cycles of the SM's busiest part. */
double demand_bottleneck(const Demand *demand);
