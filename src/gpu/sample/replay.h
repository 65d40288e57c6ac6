/* Times recorded blocks on a small copy of the GPU: one SM, with its share of what all SMs use. A
 * GPU that has only a few SMs is copied whole. */
#pragma once

#include "gpu/sample/recording.h"
#include "gpu/sample/warming.h"

typedef struct Replayer Replayer;

/* Lives in the heap of the GPU's executor. */
Replayer *replayer_new(const Gpu *gpu);
int replayer_sms(const Replayer *replayer);

typedef struct Replay {
    const Launch *launch;
    Recording *const *blocks;
    int block_count;
    const SharedUse *use; /* Of the whole launch. */
    double copies;        /* How many such copies of the GPU would be at work side by side. */
    double write_load;    /* The busiest slice has this many times the work of their writes. */
} Replay;

/* The mean cycles that a sector took of the SM's port, and of the whole of the last cache. */
typedef struct SectorCost {
    double port, cache;
} SectorCost;

typedef struct ReplayTimes {
    double cycles; /* Until the last block ends, with the gaps between windows. */
    double drain;  /* From then until its last store is done. */
    SectorCost sector;
} ReplayTimes;

ReplayTimes replay_blocks(Replayer *replayer, const Replay *replay);
