/* Anything with limited throughput is a queue that serves its work in order of issue.
 *
 * All queues are joined in the cycle of issue, even those that a request reaches much later. A
 * journey is a pipeline, so its delay is the longest of its waits, not their sum. That keeps each
 * queue to one number, and tells at once when a result will be back. */
#pragma once

#include "base/heap.h"
#include "gpu/spec.h"

/* Time in fractions of a cycle, for what serves several things in one. */
typedef int64_t Tick;
enum { TICK_BITS = 8, TICKS_PER_CYCLE = 1 << TICK_BITS };

typedef struct Queue {
    Tick free_at;
} Queue;

static inline Tick ticks_of(double cycles)
{
    return (Tick)(cycles * TICKS_PER_CYCLE + 0.5);
}

static inline Cycle cycles_of(Tick ticks)
{
    return ticks >> TICK_BITS;
}

/* Returns how long the work waits before it begins. */
static inline Tick queue_join(Queue *queue, Cycle now, Tick work)
{
    Tick wait = MAXIMUM(queue->free_at - now * TICKS_PER_CYCLE, 0);
    queue->free_at = now * TICKS_PER_CYCLE + wait + work;
    return wait;
}

/* The first cycle in which more work can begin. */
static inline Cycle queue_opens(const Queue *queue)
{
    return cycles_of(queue->free_at);
}

/* A fixed number of places, each held until some cycle and taken in turn. */
typedef struct Ring {
    Cycle *held_until;
    int size, next;
} Ring;

static inline void ring_set_up(Ring *ring, Heap *heap, int size)
{
    assert(size > 0);
    ring->size = size;
    ring->held_until = heap_allocate(heap, size * sizeof(Cycle));
}

/* The first cycle in which there is a place. */
static inline Cycle ring_opens(const Ring *ring)
{
    return ring->held_until[ring->next];
}

static inline void ring_take(Ring *ring, Cycle until)
{
    ring->held_until[ring->next] = until;
    ring->next = ring->next + 1 == ring->size ? 0 : ring->next + 1;
}
