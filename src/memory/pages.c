/* The bytes of allocations, by demand paging: a page takes room only once it is written. Until
 * then it shares one page of equal bytes with all its like, which makes writing a copy-on-write.
 * So a program can allocate and clear a whole GPU's memory on a small computer. */
#include "memory/region.h"

static uint8_t *uniform_page(Memory *memory, uint8_t value)
{
    uint8_t **page = &memory->uniform_pages[value];
    if (!*page)
        *page = memset(heap_allocate(memory->heap, PAGE_BYTES), value, PAGE_BYTES);
    return *page;
}

uint8_t *region_open_page(Memory *memory, Region *region, int device, uint64_t offset,
                          bool is_write)
{
    assert(offset < region->live_size);
    MemoryPage *page = region_page(region, device, offset);
    if (page_bytes(page, is_write))
        return page->readable;
    if (!is_write)
        return page->readable = uniform_page(memory, 0);
    uint64_t size = region_page_bytes(region, offset);
    memory->is_full = !heap_has_room(memory->heap, size);
    if (memory->is_full)
        return NULL;
    page->own = heap_allocate(memory->heap, size);
    if (page->readable && page->readable[0] != 0)
        memcpy(page->own, page->readable, size);
    return page->readable = page->own;
}

uint8_t *region_states(Memory *memory, Region *region, int device, uint64_t offset)
{
    MemoryPage *page = region_page(region, device, offset);
    if (!page->states) {
        uint64_t size = region_page_bytes(region, offset);
        page->states = memset(heap_allocate(memory->heap, size), page->state, size);
    }
    return page->states + offset % PAGE_BYTES;
}

/* A place in a region, which walks through a range a page at a time. */
typedef struct {
    Region *region;
    int device;
    uint64_t offset;
} Cursor;

static bool open_cursor(const Memory *memory, int device, Address at, uint64_t size, Cursor *cursor)
{
    Region *region = region_find(memory, at);
    if (!region || !region_holds(region, at, size))
        return false;
    *cursor =
        (Cursor){.region = region, .device = MAXIMUM(device, 0), .offset = at - region->address};
    return true;
}

static MemoryPage *cursor_page(Cursor cursor)
{
    return region_page(cursor.region, cursor.device, cursor.offset);
}

static uint64_t piece_size(Cursor cursor, uint64_t left)
{
    return MINIMUM(left, PAGE_BYTES - cursor.offset % PAGE_BYTES);
}

/* A page whose bytes all have one state needs no array of them. */
static void set_states(Memory *memory, Cursor to, int state, uint64_t size)
{
    MemoryPage *page = cursor_page(to);
    if (!page->states && (page->state == state || size == region_page_bytes(to.region, to.offset)))
        page->state = state;
    else
        memset(region_states(memory, to.region, to.device, to.offset), state, size);
}

void region_set_states(Memory *memory, Region *region, Address address, uint64_t size, int state)
{
    assert(region_holds(region, address, size));
    Cursor to = {.region = region, .offset = address - region->address};
    for (uint64_t piece; size > 0; size -= piece, to.offset += piece) {
        piece = piece_size(to, size);
        set_states(memory, to, state, piece);
    }
}

/* Within one page. Without `bytes`, it fills with `value`. */
static bool write_piece(Memory *memory, Cursor to, const uint8_t *bytes, int value, uint64_t size)
{
    MemoryPage *entry = cursor_page(to);
    if (!bytes && !entry->own && value == (entry->readable ? entry->readable[0] : 0))
        return true;
    if (!bytes && !entry->own && size == PAGE_BYTES) {
        entry->readable = uniform_page(memory, value);
        return true;
    }
    uint8_t *page = region_open_page(memory, to.region, to.device, to.offset, true);
    if (page && bytes)
        memmove(page + to.offset % PAGE_BYTES, bytes, size);
    else if (page)
        memset(page + to.offset % PAGE_BYTES, value, size);
    return page != NULL;
}

static bool write_range(Memory *memory, int device, Address address, const uint8_t *bytes,
                        int value, uint64_t size)
{
    Cursor to;
    if (!open_cursor(memory, device, address, size, &to))
        return size == 0;
    for (uint64_t done = 0, piece; done < size; done += piece, to.offset += piece) {
        piece = piece_size(to, size - done);
        if (!write_piece(memory, to, bytes ? bytes + done : NULL, value, piece))
            return false;
        set_states(memory, to, BYTE_WRITTEN, piece);
    }
    return true;
}

bool memory_write(Memory *memory, int device, Address to, const void *bytes, uint64_t size)
{
    return write_range(memory, device, to, bytes, 0, size);
}

bool memory_fill(Memory *memory, int device, Address to, uint8_t value, uint64_t size)
{
    return write_range(memory, device, to, NULL, value, size);
}

bool memory_read(const Memory *memory, int device, Address from, void *bytes, uint64_t size)
{
    Cursor at;
    if (!open_cursor(memory, device, from, size, &at))
        return size == 0;
    for (uint64_t done = 0, piece; done < size; done += piece, at.offset += piece) {
        piece = piece_size(at, size - done);
        const uint8_t *page = cursor_page(at)->readable;
        if (page)
            memcpy((char *)bytes + done, page + at.offset % PAGE_BYTES, piece);
        else
            memset((char *)bytes + done, 0, piece);
    }
    return true;
}

static bool copy_piece(Memory *memory, Cursor to, Cursor from, uint64_t size)
{
    const MemoryPage *source = cursor_page(from);
    uint64_t start = from.offset % PAGE_BYTES;
    int value = source->readable ? source->readable[0] : 0;
    if (!write_piece(memory, to, source->own ? source->own + start : NULL, value, size))
        return false;
    if (source->states)
        memmove(region_states(memory, to.region, to.device, to.offset), source->states + start,
                size);
    else
        set_states(memory, to, source->state, size);
    return true;
}

/* From the end, so that a range may overlap one that starts before it. */
static bool copy_backwards(Memory *memory, Cursor to, Cursor from, uint64_t size)
{
    to.offset += size;
    from.offset += size;
    for (uint64_t piece; size > 0; size -= piece) {
        piece = MINIMUM((to.offset - 1) % PAGE_BYTES, (from.offset - 1) % PAGE_BYTES) + 1;
        piece = MINIMUM(piece, size);
        to.offset -= piece;
        from.offset -= piece;
        if (!copy_piece(memory, to, from, piece))
            return false;
    }
    return true;
}

bool memory_copy(Memory *memory, int device, Address to, Address from, uint64_t size)
{
    Cursor target, source;
    if (!open_cursor(memory, device, to, size, &target) ||
        !open_cursor(memory, device, from, size, &source))
        return size == 0;
    if (to - from < size)
        return copy_backwards(memory, target, source, size);
    for (uint64_t piece; size > 0; size -= piece, target.offset += piece, source.offset += piece) {
        piece = piece_size(target, piece_size(source, size));
        if (!copy_piece(memory, target, source, piece))
            return false;
    }
    return true;
}
