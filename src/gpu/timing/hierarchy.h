/* The memory hierarchy: the journey of one cache line's sectors from an SM, through each cache,
 * to DRAM and back. */
#pragma once

#include "gpu/counters.h"
#include "gpu/timing/banks.h"
#include "gpu/timing/cache.h"

/* What all SMs share. The levels are the caches, then DRAM. */
typedef struct Hierarchy {
    Heap *heap;
    const GpuSpec *spec;
    int cache_count, private_count;
    int line_shift, sector_shift;
    Cache caches[MAX_CACHES]; /* Unused at private levels. */
    int channel_count;
    Queue *channels;
    int dram_spread; /* A line is up to this many cycles nearer or farther than the mean. */

    struct LevelTimes {
        Tick line, sector, filled_sector, written_sector, partial_sector;
    } times[MAX_CACHES + 1];
    Tick port_read, port_write, port_packet; /* For a sector, a sector and a line. */
} Hierarchy;

/* One SM's end of it. */
typedef struct Port {
    Cache caches[MAX_CACHES]; /* Unused at shared levels. */
    Queue inward, outward;
    /* Miss status holding registers (Kroft, 1981): one for each line that is being fetched. When
     * all are taken, the next miss waits. */
    Ring mshrs;
    Ring stores; /* Likewise for the sectors that are on their way out. */
} Port;

/* What happened at one level. The sectors are handled one after another. */
typedef struct Stop {
    SectorMask asked, served;
    Tick wait, sector_time;
    Cycle ready; /* The earliest that the sectors served here can be used. */
} Stop;

typedef struct Journey {
    AccessKind kind;
    uint64_t line;
    SectorMask sectors, partly_used;
    int turns; /* One for each sector, or more where lanes share an atomic's address. */
    Tick atomic_time;
    bool skips_private; /* A volatile access must see what other SMs wrote. */
    bool is_local;
    Cycle now;
    Counters *counters;

    Tick wait; /* The delay so far; the caller gives the delay to start with. */

    Cycle leaves; /* When the SM is rid of it. */
    Cycle done;
    Stop stops[MAX_CACHES + 1];
} Journey;

void hierarchy_set_up(Hierarchy *hierarchy, Heap *heap, const GpuSpec *spec);
void port_set_up(Port *port, const Hierarchy *hierarchy);

void hierarchy_travel(Hierarchy *hierarchy, Port *port, Journey *journey);
/* Leaves the range in the last cache, as a copy does. */
void hierarchy_fill(Hierarchy *hierarchy, Address address, uint64_t size);

static inline int level_latency(const Hierarchy *hierarchy, int level)
{
    const GpuSpec *spec = hierarchy->spec;
    return level < hierarchy->cache_count ? spec->caches[level].latency : spec->dram.latency;
}

/* Quicker than a call to count the bits of a whole word, where the CPU has no such instruction. */
static inline int sector_count(SectorMask sectors)
{
    const uint64_t counts = UINT64_C(0x4332322132212110);
    return (int)((counts >> 4 * (sectors & 15) & 15) + (counts >> 4 * (sectors >> 4) & 15));
}
