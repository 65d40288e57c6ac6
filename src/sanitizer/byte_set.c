/* A sweep or a copy makes a few long ranges, so a list of ranges comes first. Scattered or repeated
 * accesses would make that list endless. So a long one is poured into a bitmap, where adding a
 * byte twice costs no room, and sealing turns the bitmap back into ranges. */
#include "sanitizer/byte_set.h"

enum {
    MAX_LISTED = 1024,
    WORD_BITS = 64,
    PAGE_BITS = 1 << 16,
    PAGE_WORDS = PAGE_BITS / WORD_BITS,
};

typedef struct BitmapPage {
    Address start;
    uint64_t *words;
} BitmapPage;

/* Makes the page if need be. Pages are kept in order. */
static BitmapPage page_at(Heap *heap, ByteSet *set, Address start)
{
    int low = 0, high = set->bitmap.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (set->bitmap.items[middle].start < start)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < set->bitmap.count && set->bitmap.items[low].start == start)
        return set->bitmap.items[low];
    BitmapPage page = {.start = start, .words = heap_allocate(heap, PAGE_BITS / 8)};
    heap_push(heap, &set->bitmap, page);
    BitmapPage *place = &set->bitmap.items[low];
    memmove(place + 1, place, (size_t)(set->bitmap.count - 1 - low) * sizeof page);
    return *place = page;
}

static void pour_into_bitmap(Heap *heap, ByteSet *set)
{
    BitmapPage page = {0};
    array_each (range, &set->ranges) {
        for (Address at = range->start, end; at < range->end; at = end) {
            if (!page.words || at - page.start >= PAGE_BITS)
                page = page_at(heap, set, at - at % PAGE_BITS);
            end = MINIMUM(range->end, (at | (WORD_BITS - 1)) + 1);
            uint64_t bits = UINT64_MAX >> (WORD_BITS - (end - at));
            page.words[at % PAGE_BITS / WORD_BITS] |= bits << at % WORD_BITS;
        }
    }
    set->ranges.count = 0;
}

static void append(Heap *heap, ByteSet *set, AddressRange range)
{
    if (set->ranges.count > 0) {
        AddressRange *last = array_last(&set->ranges);
        if (range.start >= last->start && range.start <= last->end) {
            last->end = MAXIMUM(last->end, range.end);
            return;
        }
    }
    heap_push(heap, &set->ranges, range);
}

void byte_set_add(Heap *heap, ByteSet *set, AddressRange range)
{
    set->is_sealed = false;
    append(heap, set, range);
    if (set->ranges.count > MAX_LISTED)
        pour_into_bitmap(heap, set);
}

static void list_page(Heap *heap, ByteSet *set, const BitmapPage *page)
{
    for (int i = 0; i < PAGE_WORDS; i++) {
        Address start = page->start + (Address)i * WORD_BITS;
        for (uint64_t bits = page->words[i]; bits;) {
            /* Adding the lowest bit carries through its run of ones. */
            uint64_t carried = bits + (bits & -bits);
            append(heap, set,
                   (AddressRange){.start = start + __builtin_ctzll(bits),
                                  .end = start + (carried ? __builtin_ctzll(carried) : WORD_BITS)});
            bits &= carried;
        }
    }
}

static void release_bitmap(Heap *heap, ByteSet *set)
{
    array_each (page, &set->bitmap)
        heap_release(heap, page->words, PAGE_BITS / 8);
    heap_release_array(heap, &set->bitmap);
}

static int compare_ranges(const void *first, const void *second)
{
    const AddressRange *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->end > b->end) - (a->end < b->end);
}

void byte_set_seal(Heap *heap, ByteSet *set)
{
    int count = set->ranges.count;
    if (set->bitmap.count) {
        pour_into_bitmap(heap, set);
        array_each (page, &set->bitmap)
            list_page(heap, set, page);
        release_bitmap(heap, set);
    } else if (!set->is_sealed && count > 1) {
        qsort(set->ranges.items, (size_t)count, sizeof(AddressRange), compare_ranges);
        set->ranges.count = 0;
        for (int i = 0; i < count; i++)
            append(heap, set, set->ranges.items[i]);
    }
    set->is_sealed = true;
}

void byte_set_release(Heap *heap, ByteSet *set)
{
    release_bitmap(heap, set);
    heap_release_array(heap, &set->ranges);
}

void byte_set_absorb(Heap *heap, ByteSet *set, ByteSet *other)
{
    byte_set_seal(heap, other);
    array_each (range, &other->ranges)
        byte_set_add(heap, set, *range);
    other->ranges.count = 0;
}

/* The first range that ends after `address`; NULL if there is none. */
static const AddressRange *range_after(const ByteSet *set, Address address)
{
    int low = 0, high = set->ranges.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (set->ranges.items[middle].end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low < set->ranges.count ? &set->ranges.items[low] : NULL;
}

AddressRange byte_set_overlap(const ByteSet *a, const ByteSet *b, Address from)
{
    assert(a->is_sealed && b->is_sealed);
    for (const AddressRange *x, *y; (x = range_after(a, from)) && (y = range_after(b, from));) {
        from = MAXIMUM(from, MAXIMUM(x->start, y->start));
        if (from < MINIMUM(x->end, y->end))
            return (AddressRange){.start = from, .end = MINIMUM(x->end, y->end)};
    }
    return (AddressRange){0};
}

bool byte_set_equal(const ByteSet *a, const ByteSet *b)
{
    assert(a->is_sealed && b->is_sealed);
    size_t size = (size_t)a->ranges.count * sizeof(AddressRange);
    return a->ranges.count == b->ranges.count &&
           (size == 0 || memcmp(a->ranges.items, b->ranges.items, size) == 0);
}
