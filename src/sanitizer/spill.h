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

typedef ARRAY(SpilledStamp) SpillPool;

/* The newest first. NULL at the end. */
static inline SpilledStamp *spill_first(const SpillPool *pool, const ShadowCell *cell)
{
    bool is_in_pool = cell->spilled - 1 < (SpillId)pool->count;
    SpilledStamp *first = is_in_pool ? &pool->items[cell->spilled - 1] : NULL;
    return first && first->owner == (uint32_t)(uintptr_t)cell ? first : NULL;
}

static inline SpilledStamp *spill_next(const SpillPool *pool, const SpilledStamp *spilled)
{
    return spilled->next ? &pool->items[spilled->next - 1] : NULL;
}

static inline void spill_push(Heap *heap, SpillPool *pool, ShadowCell *cell, AccessStamp stamp)
{
    heap_push(heap, pool,
              (SpilledStamp){.stamp = stamp,
                             .next = spill_first(pool, cell) ? cell->spilled : 0,
                             .owner = (uint32_t)(uintptr_t)cell});
    cell->spilled = (SpillId)pool->count;
}
