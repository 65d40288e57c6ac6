/* The tags of one sectored, set-associative cache with least-recently-used (LRU) replacement. It
 * holds no data: Memory does. A line has one tag, but its sectors are fetched one by one. */
#pragma once

#include "base/heap.h"
#include "gpu/timing/queue.h"

typedef unsigned SectorMask; /* Bit 0 is a line's first sector. */

enum { LINE_NUMBER_BITS = 64 - 3 * MAX_LINE_SECTORS };

typedef struct Line {
    uint64_t number : LINE_NUMBER_BITS; /* Its address, in lines; 0 for an empty place. */
    uint64_t valid : MAX_LINE_SECTORS, dirty : MAX_LINE_SECTORS;
    uint64_t arriving : MAX_LINE_SECTORS; /* Valid, but not here before `ready`. */
    Cycle ready;
} Line;

typedef struct Cache {
    Line *lines; /* Set after set, each with its latest line first. NULL until first used. */
    int set_bits, ways;
    int open_ways;           /* The rest serve as shared memory. */
    ARRAY(Line *) used_sets; /* So that emptying a large cache costs only what was in it. */
    int slice_count, slice_shift;
    Queue *slices;
} Cache;

void cache_set_up(Cache *cache, Heap *heap, const CacheSpec *spec, int line_bytes);
void cache_empty(Cache *cache);
/* Of an empty cache: gives up enough ways to leave `bytes` for shared memory. */
void cache_carve_out(Cache *cache, int bytes, int line_bytes);

/* The line, now the latest of its set. If it was absent it has no valid sectors, and `evicted` is
 * the line that made room; else `evicted` is an empty one. */
Line *cache_use(Cache *cache, Heap *heap, uint64_t number, Line *evicted);
const Line *cache_find(const Cache *cache, uint64_t number);
/* Whether the set of the line that cache_use() has just returned has no empty place. */
static inline bool cache_set_is_full(const Cache *cache, const Line *line)
{
    return line[cache->open_ways - 1].number != 0;
}

/* Spreads numbers over `count` places as if by chance, whatever the stride between them. */
static inline int scatter(uint64_t number, int count)
{
    uint64_t hash = number * HASH_MULTIPLIER;
    hash = (hash ^ hash >> 29) * UINT64_C(0xbf58476d1ce4e5b9);
    return (int)((hash >> 32) * (uint64_t)count >> 32);
}

/* Neighbouring parts of memory go to neighbouring slices, from a scattered start. */
static inline Queue *cache_slice(const Cache *cache, uint64_t number)
{
    enum { RUN_BITS = 6 };
    if (cache->slice_count == 1)
        return cache->slices;
    uint64_t part = number >> cache->slice_shift;
    unsigned slice = scatter(part >> RUN_BITS, cache->slice_count) + part % (1 << RUN_BITS);
    return &cache->slices[slice % (unsigned)cache->slice_count];
}
