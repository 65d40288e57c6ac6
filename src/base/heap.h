/* Memory that can be rewound. Everything a simulated machine may change lives in one Heap.
 *
 * A heap never moves or gives back its memory, so restoring a snapshot puts every byte back at its
 * old address and pointers stay valid. No part of the machine needs code to copy itself, and none
 * can forget a field. Snapshots share the pages that did not change between them.
 *
 * The price is one rule: after a restore, the same allocations must follow in the same order. */
#pragma once

#include "base/array.h"
#include "base/source.h"

typedef struct Heap Heap;
typedef struct Snapshot Snapshot;

Heap *heap_new(void) NEVER_NULL;
/* Free the heap's snapshots first. */
void heap_free(Heap *heap);

/* A large heap calls `advise` for each stretch that it would like to have in huge pages. */
typedef void HugePageAdvice(void *bytes, size_t size);
void heap_use_huge_pages(Heap *heap, HugePageAdvice *advise);

/* Zeroed. Blocks of 64 bytes or more are aligned to 64, for vector instructions. */
void *heap_allocate(Heap *heap, size_t size) NEVER_NULL;
/* `size` is what was asked for. Accepts NULL. */
void heap_release(Heap *heap, void *memory, size_t size);
void *heap_grow(Heap *heap, void *old, size_t old_size, size_t new_size) NEVER_NULL;
char *heap_string(Heap *heap, const char *string) NEVER_NULL;
/* Allocating never fails, so whoever takes memory at a program's bidding asks first. A new heap has
 * no limit. */
void heap_set_limit(Heap *heap, size_t bytes);
size_t heap_limit(const Heap *heap);
bool heap_has_room(const Heap *heap, size_t size);
/* Bytes that a snapshot covers. */
size_t heap_size(const Heap *heap);

#define heap_push(heap, array, ...) \
    ARRAY_PUSH_WITH(heap_grow(heap, (array)->items, old_size, new_size), array, __VA_ARGS__)
#define heap_release_array(heap, array)                                                      \
    (heap_release(heap, (array)->items, (size_t)(array)->capacity * sizeof *(array)->items), \
     memset((array), 0, sizeof *(array)))

/* Shares unchanged pages with `similar`, which may be NULL. */
Snapshot *heap_snapshot(Heap *heap, const Snapshot *similar) NEVER_NULL;
void heap_restore(Heap *heap, const Snapshot *snapshot);
void snapshot_free(Heap *heap, Snapshot *snapshot);
/* What all live snapshots hold together. */
size_t heap_snapshot_bytes(const Heap *heap);
/* A hash of every byte in use: equal for equal states of one heap. */
uint64_t heap_digest(const Heap *heap);

/* Copying a whole struct copies its padding too, and stray bytes there would make two equal heaps
 * differ. So a struct with padding enters the heap field by field. */
static inline void span_assign(Span *to, Span from)
{
    to->source = from.source;
    to->line = from.line;
    to->column = from.column;
    to->length = from.length;
}
