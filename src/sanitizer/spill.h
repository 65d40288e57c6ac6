/* The stamps that a cell has no room for and must not forget: those of a word's other bytes, and
 * third readers where two do not stand for all. Each cell has a list of them, in a pool. */
#pragma once

#include "base/heap.h"
#include "sanitizer/cells.h"

typedef struct SpilledStamp {
    AccessStamp stamp;
    SpillId next;
    uint32_t owner; /* Tells whose it is, since emptying the pool does not visit the cells. */
} SpilledStamp;

enum { SPILL_CHUNK = 1024 };

/* It grows in chunks, since a large array that doubled would leave as much again behind. */
typedef struct SpillPool {
    ARRAY(SpilledStamp *) chunks;
    int count;
} SpillPool;

static inline SpilledStamp *spill_at(const SpillPool *pool, SpillId id)
{
    return &pool->chunks.items[(id - 1) / SPILL_CHUNK][(id - 1) % SPILL_CHUNK];
}

/* The newest first. NULL at the end. */
static inline SpilledStamp *spill_first(const SpillPool *pool, const ShadowCell *cell)
{
    bool is_in_pool = cell->spilled - 1 < (SpillId)pool->count;
    SpilledStamp *first = is_in_pool ? spill_at(pool, cell->spilled) : NULL;
    return first && first->owner == (uint32_t)(uintptr_t)cell ? first : NULL;
}

static inline SpilledStamp *spill_next(const SpillPool *pool, const SpilledStamp *spilled)
{
    return spilled->next ? spill_at(pool, spilled->next) : NULL;
}

static inline void spill_push(Heap *heap, SpillPool *pool, ShadowCell *cell, AccessStamp stamp)
{
    SpillId next = spill_first(pool, cell) ? cell->spilled : 0;
    if (pool->count == pool->chunks.count * SPILL_CHUNK)
        heap_push(heap, &pool->chunks, heap_allocate(heap, SPILL_CHUNK * sizeof(SpilledStamp)));
    cell->spilled = (SpillId)++pool->count;
    *spill_at(pool, cell->spilled) =
        (SpilledStamp){.stamp = stamp, .next = next, .owner = (uint32_t)(uintptr_t)cell};
}

static inline void spill_release(Heap *heap, SpillPool *pool)
{
    array_each (chunk, &pool->chunks)
        heap_release(heap, *chunk, SPILL_CHUNK * sizeof(SpilledStamp));
    heap_release_array(heap, &pool->chunks);
}
