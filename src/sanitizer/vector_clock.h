/* Happens-before among launches, copies and the host, as a vector clock (Fidge; Mattern, 1988).
 * The work of one stream is a chain: it happens in order. So one time for each chain tells all
 * that is sure to be over. */
#pragma once

#include "base/heap.h"

/* A logical time. It counts the host's calls, from 1. */
typedef int64_t LogicalTime;
typedef int64_t ChainId;

typedef struct ChainTime {
    ChainId chain;
    LogicalTime time;
} ChainTime;

/* Sparse, since a program may make thousands of streams. A zeroed one knows of nothing. */
typedef ARRAY(ChainTime) VectorClock;

/* 0 for a chain that it knows nothing of. */
LogicalTime clock_time(const VectorClock *clock, ChainId chain);
void clock_set(Heap *heap, VectorClock *clock, ChainId chain, LogicalTime time);
/* Takes the later time for each chain, and drops the times up to `forgotten`. */
void clock_join(Heap *heap, VectorClock *clock, const VectorClock *other, LogicalTime forgotten);
bool clock_equal(const VectorClock *a, const VectorClock *b);
