/* A segregated-fit allocator: blocks come in size classes, each with a free list, and are cut
 * from chunks that never move. A snapshot is a list of pages, which are shared by reference
 * counts. */
#include "base/heap.h"

enum {
    PAGE_BYTES = 4096,
    CHUNK_BYTES = 256 << 10,
    /* Past its first megabytes a heap lies in huge pages, where the system has them. A large run
     * would else spend a third of its time on page faults and on translating addresses. */
    HUGE_PAGE_BYTES = 2 << 20,
    SMALL_HEAP_BYTES = 6 << 20,
    SLAB_BYTES = 32 << 20,
    VECTOR_ALIGNMENT = 64,
    SMALLEST_BLOCK = 16,
    /* Four block sizes between powers of two waste at most a fifth of a block. */
    STEPS_PER_DOUBLING = 4,
    /* Released blocks of sizes that nobody wants any more may exceed a limit by this part of it. */
    WASTE_SHARE = 8,
    SIZE_CLASSES = 64 * STEPS_PER_DOUBLING,
};

typedef struct {
    char *bytes;
    size_t size;
} Chunk;

/* The allocator's own state, which is rewound along with the memory. */
typedef struct {
    int chunk_count;
    int open_chunk; /* Where small blocks are cut from. */
    size_t open_used;
    size_t chunk_bytes, live_bytes; /* In all chunks; in the blocks that are in use. */
    void *released[SIZE_CLASSES];   /* Each free block begins with a pointer to the next. */
} Bookkeeping;

struct Heap {
    Bookkeeping state;
    ARRAY(Chunk) chunks; /* Those past state.chunk_count belong to a future that was rewound. */
    size_t snapshot_bytes;
    size_t limit;

    ARRAY(void *) slabs; /* Allocations, from which chunks are cut. */
    Chunk uncut;         /* The rest of the last one. */
    size_t cut_bytes;
    HugePageAdvice *advise_huge;
};

typedef struct {
    int owners;
    char bytes[PAGE_BYTES];
} SavedPage;

struct Snapshot {
    Bookkeeping state;
    size_t page_count;
    SavedPage *pages[]; /* Chunk after chunk; NULL for a page of zeros. */
};

Heap *heap_new(void)
{
    Heap *heap = allocate(sizeof *heap);
    heap->state.open_used = CHUNK_BYTES;
    heap->limit = SIZE_MAX / 2;
    return heap;
}

void heap_free(Heap *heap)
{
    if (!heap)
        return;
    array_each (slab, &heap->slabs)
        free(*slab);
    array_free(&heap->slabs);
    array_free(&heap->chunks);
    free(heap);
}

/* Rounds *size up to the size of its class. */
static int size_class(size_t *size)
{
    int doubling = 63 - __builtin_clzll(MAXIMUM(*size, VECTOR_ALIGNMENT + 1) - 1);
    size_t step = ((size_t)1 << doubling) / STEPS_PER_DOUBLING;
    *size = ROUND_UP(MAXIMUM(*size, SMALLEST_BLOCK), step);
    return doubling * STEPS_PER_DOUBLING + (int)(*size / step) - 1 - 6 * STEPS_PER_DOUBLING;
}

static void add_slab(Heap *heap, size_t least)
{
    bool is_huge = heap->cut_bytes + least > SMALL_HEAP_BYTES;
    size_t size = is_huge ? MAXIMUM(least, (size_t)SLAB_BYTES) : least;
    size_t alignment = is_huge ? HUGE_PAGE_BYTES : VECTOR_ALIGNMENT;
    char *slab = allocate(size + alignment);
    array_push(&heap->slabs, slab);
    heap->uncut = (Chunk){slab + -(uintptr_t)slab % alignment, size};
    if (is_huge && heap->advise_huge)
        heap->advise_huge(heap->uncut.bytes, size);
}

static Chunk cut_chunk(Heap *heap, size_t size)
{
    if (size > heap->uncut.size)
        add_slab(heap, size);
    Chunk chunk = {heap->uncut.bytes, size};
    heap->uncut = (Chunk){chunk.bytes + size, heap->uncut.size - size};
    heap->cut_bytes += size;
    return chunk;
}

/* After a restore, the chunk that the first run got is handed out again. That is what gives
 * every block its old address. */
static char *add_chunk(Heap *heap, size_t size)
{
    size = ROUND_UP(size, PAGE_BYTES);
    heap->state.chunk_bytes += size;
    if (heap->state.chunk_count == heap->chunks.count) {
        array_push(&heap->chunks, cut_chunk(heap, size));
        return heap->chunks.items[heap->state.chunk_count++].bytes;
    }
    Chunk *chunk = &heap->chunks.items[heap->state.chunk_count++];
    assert(chunk->size == size && "a replay allocated differently from the first run");
    return memset(chunk->bytes, 0, size);
}

static void *cut_block(Heap *heap, size_t size)
{
    Bookkeeping *state = &heap->state;
    if (size > CHUNK_BYTES / 4)
        return add_chunk(heap, size);
    if (size >= VECTOR_ALIGNMENT)
        state->open_used = ROUND_UP(state->open_used, VECTOR_ALIGNMENT);
    if (state->open_used + size > CHUNK_BYTES) {
        add_chunk(heap, CHUNK_BYTES);
        state->open_chunk = state->chunk_count - 1;
        state->open_used = 0;
    }
    state->open_used += size;
    return heap->chunks.items[state->open_chunk].bytes + state->open_used - size;
}

void *heap_allocate(Heap *heap, size_t size)
{
    void **released = &heap->state.released[size_class(&size)];
    void *block = *released;
    heap->state.live_bytes += size;
    if (!block)
        return cut_block(heap, size);
    memcpy(released, block, sizeof *released);
    return memset(block, 0, size);
}

void heap_release(Heap *heap, void *memory, size_t size)
{
    if (!memory)
        return;
    void **released = &heap->state.released[size_class(&size)];
    assert(heap->state.live_bytes >= size);
    heap->state.live_bytes -= size;
    memcpy(memory, released, sizeof *released);
    *released = memory;
}

void *heap_grow(Heap *heap, void *old, size_t old_size, size_t new_size)
{
    void *memory = heap_allocate(heap, new_size);
    if (old)
        memcpy(memory, old, MINIMUM(old_size, new_size));
    heap_release(heap, old, old_size);
    return memory;
}

char *heap_string(Heap *heap, const char *string)
{
    size_t size = strlen(string) + 1;
    return memcpy(heap_allocate(heap, size), string, size);
}

void heap_set_limit(Heap *heap, size_t bytes)
{
    heap->limit = bytes;
}

void heap_use_huge_pages(Heap *heap, HugePageAdvice *advise)
{
    heap->advise_huge = advise;
}

size_t heap_limit(const Heap *heap)
{
    return heap->limit;
}

bool heap_has_room(const Heap *heap, size_t size)
{
    return heap->state.live_bytes + size <= heap->limit &&
           heap->state.chunk_bytes <= heap->limit + heap->limit / WASTE_SHARE;
}

size_t heap_size(const Heap *heap)
{
    return heap->state.chunk_bytes;
}

/* Comparing with the last snapshot finds the changed pages, so no write needs to be tracked. */
static SavedPage *save_page(Heap *heap, const char *bytes, SavedPage *similar)
{
    static const char zeros[PAGE_BYTES];
    if (similar && memcmp(similar->bytes, bytes, PAGE_BYTES) == 0) {
        similar->owners++;
        return similar;
    }
    if (memcmp(zeros, bytes, PAGE_BYTES) == 0)
        return NULL;
    SavedPage *page = reallocate(NULL, sizeof *page);
    page->owners = 1;
    memcpy(page->bytes, bytes, PAGE_BYTES);
    heap->snapshot_bytes += sizeof *page;
    return page;
}

static size_t index_size(size_t page_count)
{
    return sizeof(Snapshot) + page_count * sizeof(SavedPage *);
}

Snapshot *heap_snapshot(Heap *heap, const Snapshot *similar)
{
    size_t size = index_size(heap_size(heap) / PAGE_BYTES);
    Snapshot *snapshot = allocate(size);
    heap->snapshot_bytes += size;
    snapshot->state = heap->state;
    for (int i = 0; i < heap->state.chunk_count; i++) {
        const Chunk *chunk = &heap->chunks.items[i];
        for (size_t offset = 0; offset < chunk->size; offset += PAGE_BYTES) {
            size_t index = snapshot->page_count++;
            SavedPage *twin = similar && index < similar->page_count ? similar->pages[index] : NULL;
            snapshot->pages[index] = save_page(heap, chunk->bytes + offset, twin);
        }
    }
    return snapshot;
}

void heap_restore(Heap *heap, const Snapshot *snapshot)
{
    assert(snapshot->state.chunk_count <= heap->chunks.count && "a snapshot of another heap");
    heap->state = snapshot->state;
    SavedPage *const *page = snapshot->pages;
    for (int i = 0; i < heap->state.chunk_count; i++) {
        const Chunk *chunk = &heap->chunks.items[i];
        for (size_t offset = 0; offset < chunk->size; offset += PAGE_BYTES, page++) {
            if (*page)
                memcpy(chunk->bytes + offset, (*page)->bytes, PAGE_BYTES);
            else
                memset(chunk->bytes + offset, 0, PAGE_BYTES);
        }
    }
}

void snapshot_free(Heap *heap, Snapshot *snapshot)
{
    if (!snapshot)
        return;
    for (size_t i = 0; i < snapshot->page_count; i++) {
        SavedPage *page = snapshot->pages[i];
        if (page && --page->owners == 0) {
            heap->snapshot_bytes -= sizeof *page;
            free(page);
        }
    }
    heap->snapshot_bytes -= index_size(snapshot->page_count);
    free(snapshot);
}

size_t heap_snapshot_bytes(const Heap *heap)
{
    return heap->snapshot_bytes;
}

uint64_t heap_digest(const Heap *heap)
{
    /* A word at a time, unlike hash_bytes(): tests digest a machine at every cycle. */
    uint64_t hash = HASH_SEED;
    for (int i = 0; i < heap->state.chunk_count; i++) {
        const Chunk *chunk = &heap->chunks.items[i];
        for (size_t offset = 0; offset < chunk->size; offset += sizeof hash) {
            uint64_t word;
            memcpy(&word, chunk->bytes + offset, sizeof word);
            hash = (hash ^ word) * HASH_MULTIPLIER;
            hash ^= hash >> 32;
        }
    }
    return hash;
}
