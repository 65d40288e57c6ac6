/* All that is known of a launch after the fast driver has run it. */
#pragma once

#include "gpu/sample/demand.h"
#include "gpu/sample/replay.h"

/* What one block did, or a few neighbours together if the grid is very large. */
typedef struct BlockWork {
    Demand demand;
    double length; /* The latencies along its critical path. */
    Writes writes;
    int blocks;
    int fault_rounds; /* How often it would have stopped for managed pages. */
} BlockWork;

typedef struct SampledBlock {
    uint64_t index;
    Recording *recording;
    BlockWork work;
    double recorded_length; /* From its first window on. */
} SampledBlock;

typedef struct Sample {
    const Launch *launch;
    uint64_t block_count;
    int places; /* The blocks that an SM holds at once. */
    SharedUse use;
    ARRAY(BlockWork) all;
    ARRAY(SampledBlock) chosen; /* Picked beforehand, by their place in the grid. */
    SampledBlock longest;       /* Of the others that were recorded; or it has no recording. */
} Sample;
