/* How many blocks fit on an SM at once, and what stops one more. */
#pragma once

#include "gpu/spec.h"

typedef enum {
    LIMIT_THREADS,
    LIMIT_BLOCKS,
    LIMIT_REGISTERS,
    LIMIT_SHARED,
    LIMIT_COUNT
} OccupancyLimit;

typedef struct Occupancy {
    int blocks_per_sm, warps_per_sm;
    OccupancyLimit limited_by;
    int blocks_allowed[LIMIT_COUNT];                /* By each limit alone; INT_MAX if unused. */
    int block_warps, block_registers, block_shared; /* What a block takes, after rounding. */
} Occupancy;

Occupancy occupancy_of(const GpuSpec *spec, int threads, int registers, int shared_bytes);
const char *occupancy_limit_name(OccupancyLimit limit);
