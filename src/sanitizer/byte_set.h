/* A set of addresses. It is added to in any order, and sealed before it is searched. */
#pragma once

#include "base/heap.h"
#include "isa/address.h"

typedef struct AddressRange {
    Address start, end;
} AddressRange;

/* A zeroed one is empty. */
typedef struct ByteSet {
    ARRAY(AddressRange) ranges;      /* Once it is sealed: all of it, in order and apart. */
    ARRAY(struct BitmapPage) bitmap; /* Until then: what the ranges had no room for. */
    bool is_sealed;
} ByteSet;

static inline bool byte_set_is_empty(const ByteSet *set)
{
    return set->ranges.count == 0 && set->bitmap.count == 0;
}

void byte_set_add(Heap *heap, ByteSet *set, AddressRange range);
/* Leaves `other` empty. */
void byte_set_absorb(Heap *heap, ByteSet *set, ByteSet *other);
void byte_set_seal(Heap *heap, ByteSet *set);
void byte_set_release(Heap *heap, ByteSet *set);

/* Of sealed sets: the first range that both hold from `from` on, or an empty one. */
AddressRange byte_set_overlap(const ByteSet *a, const ByteSet *b, Address from);
bool byte_set_equal(const ByteSet *a, const ByteSet *b);
