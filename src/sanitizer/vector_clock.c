/* A clock is a short list, in no order. */
#include "sanitizer/vector_clock.h"

static ChainTime *find_chain(const VectorClock *clock, ChainId chain)
{
    array_each (entry, clock)
        if (entry->chain == chain)
            return entry;
    return NULL;
}

LogicalTime clock_time(const VectorClock *clock, ChainId chain)
{
    const ChainTime *entry = find_chain(clock, chain);
    return entry ? entry->time : 0;
}

void clock_set(Heap *heap, VectorClock *clock, ChainId chain, LogicalTime time)
{
    ChainTime *entry = find_chain(clock, chain);
    if (entry)
        entry->time = time;
    else
        heap_push(heap, clock, (ChainTime){.chain = chain, .time = time});
}

void clock_join(Heap *heap, VectorClock *clock, const VectorClock *other, LogicalTime forgotten)
{
    int kept = 0;
    array_each (entry, clock)
        if (entry->time > forgotten)
            clock->items[kept++] = *entry;
    clock->count = kept;
    array_each (entry, other)
        if (entry->time > forgotten && entry->time > clock_time(clock, entry->chain))
            clock_set(heap, clock, entry->chain, entry->time);
}

bool clock_equal(const VectorClock *a, const VectorClock *b)
{
    array_each (entry, a)
        if (clock_time(b, entry->chain) != entry->time)
            return false;
    return a->count == b->count;
}
