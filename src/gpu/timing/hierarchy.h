/* The memory hierarchy: the journey of one cache line's sectors from an SM, through each cache,
 * to DRAM and back. */
#pragma once

#include "gpu/counters.h"
#include "gpu/timing/banks.h"
#include "gpu/timing/cache.h"

/* What one instruction asked of the last cache and of DRAM in a whole launch. */
typedef struct Traffic {
    int64_t asked, late;   /* Sectors, and those that hit while still on their way from DRAM. */
    Tick reading, writing; /* The work that this made for DRAM. */
    bool is_far;           /* It has reached across a link. */
    /* What a replay has yet to do, to keep to those rates. */
    double owed_reads, owed_writes, owed_late;
} Traffic;

/* A hierarchy that replays a sample of a launch (see sample/replay.h) must allow for the rest.
 *
 * Its last cache starts empty. So until a set is full, a miss there says nothing, and the traffic
 * of the whole launch decides. If SMs are left out too, all slices act as one, and so do all
 * channels. Each request then stands for one from every SM. */
typedef struct Background {
    Traffic *traffic; /* Of the instruction that is issuing. */
    bool is_pooled;
    double copies;     /* Of each request. */
    double write_load; /* In place of that and of the spreading, for stores and atomics. */

    /* What the replay has asked for so far, and what that took of the port and the last cache. */
    int64_t sectors;
    Tick port_time, cache_time;
} Background;

/* What all SMs share. The levels are the caches, then DRAM. */
typedef struct Hierarchy {
    Heap *heap;
    const GpuSpec *spec;
    int cache_count, private_count;
    int line_shift, sector_shift;
    Cache caches[MAX_CACHES]; /* Unused at private levels. */
    int channel_count;
    Queue *channels;
    Background *background; /* NULL, except in a replay. */
    int dram_spread;        /* A line is up to this many cycles nearer or farther than the mean. */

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

    int first_lookup; /* The first level that may serve it; unused for a store. */
    Cycle leaves;     /* When the SM is rid of it. */
    Cycle done;
    Stop stops[MAX_CACHES + 1];
} Journey;

void hierarchy_set_up(Hierarchy *hierarchy, Heap *heap, const GpuSpec *spec);
void port_set_up(Port *port, const Hierarchy *hierarchy);

void hierarchy_travel(Hierarchy *hierarchy, Port *port, Journey *journey);
/* Leaves the range in the last cache, as a copy does. */
void hierarchy_fill(Hierarchy *hierarchy, Address address, uint64_t size);

/* These change the last cache, which must be shared, as an access would. They book nothing, and
 * add DRAM's work to `traffic`. The first finds or makes room for the line. */
Line *hierarchy_warm_line(Hierarchy *hierarchy, uint64_t number, Traffic *traffic);
void hierarchy_warm_evict(const Hierarchy *hierarchy, Line *line, Traffic *traffic);
/* Returns whether it missed. */
bool hierarchy_warm_access(const Hierarchy *hierarchy, Line *line, const Journey *journey,
                           Traffic *traffic);
/* How long a store or an atomic keeps its slice of the last cache. */
Tick hierarchy_write_time(const Hierarchy *hierarchy, const Journey *journey);

static inline bool hierarchy_has_shared_cache(const Hierarchy *hierarchy)
{
    return hierarchy->cache_count > hierarchy->private_count;
}

static inline int level_latency(const Hierarchy *hierarchy, int level)
{
    const GpuSpec *spec = hierarchy->spec;
    return level < hierarchy->cache_count ? spec->caches[level].latency : spec->dram.latency;
}

/* One way, in cycles: a level lies half of its latency away. */
static inline Cycle level_distance(const Hierarchy *hierarchy, int level)
{
    return (level_latency(hierarchy, level) - 1) / 2;
}

/* Quicker than a call to count the bits of a whole word, where the CPU has no such instruction. */
static inline int sector_count(SectorMask sectors)
{
    const uint64_t counts = UINT64_C(0x4332322132212110);
    return (int)((counts >> 4 * (sectors & 15) & 15) + (counts >> 4 * (sectors >> 4) & 15));
}
