/* Each set is kept in order of use, so the line to evict is always its last. */
#include "gpu/timing/cache.h"

void cache_set_up(Cache *cache, Heap *heap, const CacheSpec *spec, int line_bytes)
{
    assert(spec->ways >= 1 && is_power_of_two(line_bytes));
    uint64_t lines = spec->bytes / (uint64_t)line_bytes * (100 - spec->duplicate_percent) / 100;
    lines = MAXIMUM(lines, (uint64_t)spec->ways);
    /* The sets are a power of two, for the sake of set_of(). More ways take up what is left. */
    cache->set_bits = 63 - __builtin_clzll(lines / (uint64_t)spec->ways);
    cache->open_ways = cache->ways = (int)(lines >> cache->set_bits);
    cache->slice_count = MAXIMUM(spec->slices, 1);
    cache->slice_shift = __builtin_ctz((unsigned)MAXIMUM(spec->slice_bytes / line_bytes, 1));
    cache->slices = heap_allocate(heap, cache->slice_count * sizeof(Queue));
}

static size_t tag_bytes(const Cache *cache)
{
    return ((size_t)cache->ways << cache->set_bits) * sizeof(Line);
}

void cache_empty(Cache *cache)
{
    array_each (set, &cache->used_sets)
        memset(*set, 0, cache->ways * sizeof(Line));
    cache->used_sets.count = 0;
}

void cache_carve_out(Cache *cache, int bytes, int line_bytes)
{
    assert(cache->used_sets.count == 0);
    int way_bytes = line_bytes << cache->set_bits;
    cache->open_ways = MAXIMUM(cache->ways - DIVIDE_UP(bytes, way_bytes), 1);
}

/* Neighbouring lines go to neighbouring sets. The upper bits choose where each such run begins, so
 * that a stride of a power of two does not pile up in one set. */
static Line *set_of(const Cache *cache, uint64_t number)
{
    uint64_t shift = (number >> cache->set_bits) * HASH_MULTIPLIER >> 32;
    uint64_t set = (number + (shift << cache->set_bits >> 32)) & ((1U << cache->set_bits) - 1);
    return cache->lines + set * (uint64_t)cache->ways;
}

/* Never 0, which marks an empty place: the first line of managed memory would have that. */
static uint64_t tag_of(uint64_t number)
{
    uint64_t mask = (UINT64_C(1) << LINE_NUMBER_BITS) - 1;
    return number & mask ? number & mask : mask;
}

Line *cache_use(Cache *cache, Heap *heap, uint64_t number, Line *evicted)
{
    if (!cache->lines)
        cache->lines = heap_allocate(heap, tag_bytes(cache));
    uint64_t tag = tag_of(number);
    Line *set = set_of(cache, number);
    if (!set->number)
        heap_push(heap, &cache->used_sets, set);
    /* Move to front: each line is pushed back one way, until the wanted one or the end. */
    Line moving = set[0];
    for (int way = 1; way < cache->open_ways && moving.number != tag && moving.number; way++) {
        Line next = set[way];
        set[way] = moving;
        moving = next;
    }
    bool was_here = moving.number == tag;
    *evicted = was_here ? (Line){0} : moving;
    set[0] = was_here ? moving : (Line){.number = tag};
    return set;
}

const Line *cache_find(const Cache *cache, uint64_t number)
{
    if (cache->used_sets.count == 0)
        return NULL;
    const Line *set = set_of(cache, number);
    for (int way = 0; way < cache->open_ways; way++)
        if (set[way].number == tag_of(number))
            return &set[way];
    return NULL;
}
