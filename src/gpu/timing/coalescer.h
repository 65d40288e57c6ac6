/* The coalescer turns one warp's addresses into memory transactions. Lanes that touch the same
 * sector share a transaction, so the cost is the number of distinct sectors. */
#pragma once

#include "gpu/timing/banks.h"

typedef struct Sector {
    Address address;
    uint64_t used_bytes; /* A bit for each. */
    LaneMask lanes;
} Sector;

typedef struct Sectors {
    int count;
    int bytes;              /* The distinct bytes that lanes asked for. */
    Sector list[MAX_LANES]; /* In the order of their addresses. */
} Sectors;

/* Accesses are aligned, and so never straddle two sectors. */
void coalesce(const GpuSpec *spec, const Request *request, Sectors *sectors);
