/* Allocations and their contents. Addresses are never reused, and a wide gap follows each
 * allocation, so that a stray or stale pointer can be traced to the one that it came from. */
#include "memory/region.h"

enum {
    ALLOCATION_ALIGNMENT = 512, /* As cudaMalloc's, on every GPU since Fermi. */
    LEAST_GAP = 1 << 20,
    /* Freed host blocks that are remembered: programs that call malloc in a loop free millions. */
    REMEMBERED_FREES = 1 << 14,
    SMALL_TABLE_BYTES = 1 << 20,
    MAX_PEERS = 8,
};

/* More than any GPU holds; its page table is still small enough to make. */
#define MAX_ALLOCATION_BYTES (UINT64_C(1) << 38)
#define LIST_ADDRESSES (UINT64_C(1) << 59)

/* How many regions of the list start at or before `address`. */
static int count_up_to(const RegionList *list, Address address)
{
    int low = 0, high = list->regions.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (list->regions.items[middle]->address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const RegionList *list_of(const Memory *memory, Address address)
{
    if (address >= FIRST_MANAGED - LEAST_GAP)
        return &memory->managed;
    return address >= FIRST_ALLOCATION - LEAST_GAP ? &memory->ordinary : &memory->fixed;
}

Region *region_find(const Memory *memory, Address address)
{
    const RegionList *list = list_of(memory, address);
    int count = count_up_to(list, address);
    Region *region = count ? list->regions.items[count - 1] : NULL;
    return region && address - region->address < MAXIMUM(region->allocation.size, 1) ? region
                                                                                     : NULL;
}

Region *region_near(const Memory *memory, Address address)
{
    const RegionList *list = list_of(memory, address);
    int count = count_up_to(list, address);
    Region *before = count ? list->regions.items[count - 1] : NULL;
    Region *after = count < list->regions.count ? list->regions.items[count] : NULL;
    uint64_t early = after ? after->address - address : UINT64_MAX;
    if (before) {
        uint64_t offset = address - before->address, size = before->allocation.size;
        if (offset < size || (offset - size <= early && offset - size < size + LEAST_GAP))
            return before;
    }
    return early < LEAST_GAP ? after : NULL;
}

bool region_is_reachable(const Memory *memory, const Region *region, int device, bool is_write)
{
    if (is_write && region->symbol && region->symbol->is_read_only)
        return false;
    int owner = region->allocation.device;
    switch (region->allocation.kind) {
    case MEMORY_HOST: return device == NONE;
    case MEMORY_CONSTANT: return device != NONE && !is_write;
    case MEMORY_DEVICE:
        return device != NONE && (region->symbol || owner == device ||
                                  memory->peers >> (MAX_PEERS * device + owner) % 64 & 1);
    default: return true;
    }
}

void memory_allow_peer(Memory *memory, int device, int peer, bool is_allowed)
{
    assert(device >= 0 && device < MAX_PEERS && peer >= 0 && peer < MAX_PEERS);
    uint64_t bit = UINT64_C(1) << (MAX_PEERS * device + peer);
    memory->peers = is_allowed ? memory->peers | bit : memory->peers & ~bit;
}

static Region *blank_region(Memory *memory)
{
    Region *region = memory->spares;
    if (!region)
        return heap_allocate(memory->heap, sizeof *region);
    memory->spares = region->next_spare;
    return memset(region, 0, sizeof *region);
}

static Region *add_region(Memory *memory, RegionList *list, const Allocation *request, int copies)
{
    Region *region = blank_region(memory);
    Allocation *allocation = &region->allocation;
    region->address = allocation->address = request->address;
    region->live_size = allocation->size = request->size;
    allocation->kind = request->kind;
    allocation->device = request->device;
    allocation->name = request->name;
    allocation->element = request->element;
    span_assign(&allocation->made_at, request->made_at);

    uint64_t pages = DIVIDE_UP(request->size, PAGE_BYTES);
    region->device_stride = copies > 1 ? pages : 0;
    region->page_count = pages * copies;
    region->pages = region->page_count <= 1
                        ? &region->only_page
                        : heap_allocate(memory->heap, region->page_count * sizeof(Page));

    int place = count_up_to(list, region->address);
    heap_push(memory->heap, &list->regions, region);
    Region **items = list->regions.items;
    memmove(items + place + 1, items + place, (list->regions.count - 1 - place) * sizeof *items);
    return items[place] = region;
}

static void mark_never_written(const Memory *memory, Region *region)
{
    for (uint64_t i = 0; memory->tracks_initialised && i < region->page_count; i++)
        region->pages[i].state = BYTE_NEVER_WRITTEN;
}

static MemoryKind kind_of_symbol(const Symbol *symbol)
{
    if (symbol->is_managed)
        return MEMORY_MANAGED;
    if (symbol->space == SPACE_HOST)
        return MEMORY_HOST;
    return symbol->space == SPACE_CONSTANT ? MEMORY_CONSTANT : MEMORY_DEVICE;
}

static void add_symbol(Memory *memory, const Symbol *symbol)
{
    const DataType *element = symbol->type;
    while (element && element->kind == DATA_ARRAY)
        element = element->element;
    MemoryKind kind = kind_of_symbol(symbol);
    Allocation request = {.address = symbol->address,
                          .size = symbol->size,
                          .kind = kind,
                          .name = symbol->name,
                          .element = element,
                          .made_at = symbol->span};
    int copies = kind == MEMORY_DEVICE || kind == MEMORY_CONSTANT ? memory->device_count : 1;
    add_region(memory, &memory->fixed, &request, copies)->symbol = symbol;
    for (int device = 0; symbol->initial && device < copies; device++)
        memory_write(memory, device, symbol->address, symbol->initial, symbol->size);
}

void memory_reload_symbols(Memory *memory, const Program *program, int device)
{
    array_each (symbol, &program->symbols) {
        if (symbol->space == SPACE_SHARED || symbol->space == SPACE_HOST)
            continue;
        if (symbol->initial)
            memory_write(memory, device, symbol->address, symbol->initial, symbol->size);
        else
            memory_fill(memory, device, symbol->address, 0, symbol->size);
    }
}

Memory *memory_new(Heap *heap, const Program *program, int device_count, bool track_initialised)
{
    Memory *memory = heap_allocate(heap, sizeof *memory);
    memory->heap = heap;
    memory->device_count = device_count;
    memory->tracks_initialised = track_initialised;
    memory->ordinary.next_address = FIRST_ALLOCATION;
    memory->managed.next_address = FIRST_MANAGED;
    array_each (symbol, &program->symbols)
        if (symbol->space != SPACE_SHARED && symbol->size > 0)
            add_symbol(memory, symbol);
    return memory;
}

Region *region_new_stack(Memory *memory, uint64_t size)
{
    Allocation request = {.address = WINDOW_HOST_STACK + 2 * size * memory->stack_count++,
                          .size = size};
    Region *region = add_region(memory, &memory->fixed, &request, 1);
    mark_never_written(memory, region);
    return region;
}

Address memory_allocate(Memory *memory, Allocation request)
{
    bool is_managed = request.kind == MEMORY_MANAGED;
    RegionList *list = is_managed ? &memory->managed : &memory->ordinary;
    uint64_t used = list->next_address - (is_managed ? FIRST_MANAGED : FIRST_ALLOCATION);
    /* A page table takes room even where nothing is written. A request with a small one is not to
     * blame for a full heap, and its program is stopped rather than handed a null pointer. */
    uint64_t table_bytes = request.size / PAGE_BYTES * sizeof(Page);
    if (MAXIMUM(request.size, request.alignment) > MAX_ALLOCATION_BYTES || used > LIST_ADDRESSES ||
        (table_bytes > SMALL_TABLE_BYTES && !heap_has_room(memory->heap, table_bytes)))
        return 0;
    request.address = ROUND_UP(list->next_address, MAXIMUM(request.alignment, 1));
    list->next_address =
        request.address + ROUND_UP(2 * request.size + LEAST_GAP, ALLOCATION_ALIGNMENT);
    mark_never_written(memory, add_region(memory, list, &request, 1));
    return request.address;
}

static void release_pages(Memory *memory, Region *region)
{
    for (uint64_t i = 0; i < region->page_count; i++) {
        Page *page = &region->pages[i];
        uint64_t size = region_page_bytes(region, i << PAGE_SHIFT);
        heap_release(memory->heap, page->own, size);
        heap_release(memory->heap, page->states, size);
        if (page->cells)
            memory->release_cells(memory->cells_context, page, size);
    }
    if (region->page_count > 1)
        heap_release(memory->heap, region->pages, region->page_count * sizeof(Page));
}

static void forget_freed(Memory *memory, RegionList *list, int count)
{
    int kept = 0;
    array_each (entry, &list->regions) {
        Region *region = *entry;
        if (count > 0 && region->allocation.is_freed) {
            region->next_spare = memory->spares;
            memory->spares = region;
            list->freed_count--;
            count--;
        } else {
            list->regions.items[kept++] = region;
        }
    }
    list->regions.count = kept;
}

void memory_release(Memory *memory, Address address, Span where)
{
    Region *region = region_find(memory, address);
    if (!region || address < FIRST_ALLOCATION || region->allocation.is_freed)
        return;
    release_pages(memory, region);
    region->live_size = 0;
    region->allocation.is_freed = true;
    span_assign(&region->allocation.freed_at, where);
    RegionList *list = address >= FIRST_MANAGED ? &memory->managed : &memory->ordinary;
    if (++list->freed_count > 2 * REMEMBERED_FREES + list->regions.count / 2)
        forget_freed(memory, list, list->freed_count - REMEMBERED_FREES);
}

Allocation *memory_find(const Memory *memory, Address address)
{
    Region *region = region_find(memory, address);
    return region ? &region->allocation : NULL;
}

void memory_watch_managed(Memory *memory, ManagedTouch *touch, void *context)
{
    memory->touch = touch;
    memory->touch_context = context;
}

bool memory_is_full(const Memory *memory)
{
    return memory->is_full;
}

size_t memory_limit_mib(const Memory *memory)
{
    return heap_limit(memory->heap) >> 20;
}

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
    Page *page = region_page(region, device, offset);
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
    Page *page = region_page(region, device, offset);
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
    *cursor = (Cursor){region, MAXIMUM(device, 0), at - region->address};
    return true;
}

static Page *cursor_page(Cursor cursor)
{
    return region_page(cursor.region, cursor.device, cursor.offset);
}

static uint64_t piece_size(Cursor cursor, uint64_t left)
{
    return MINIMUM(left, PAGE_BYTES - cursor.offset % PAGE_BYTES);
}

static void set_states(Memory *memory, Cursor to, int state, uint64_t size)
{
    Page *page = cursor_page(to);
    if (!page->states && (page->state == state || size == region_page_bytes(to.region, to.offset)))
        page->state = state;
    else
        memset(region_states(memory, to.region, to.device, to.offset), state, size);
}

/* Within one page. Without `bytes`, it fills with `value`. */
static bool write_piece(Memory *memory, Cursor to, const uint8_t *bytes, int value, uint64_t size)
{
    Page *entry = cursor_page(to);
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
    const Page *source = cursor_page(from);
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
