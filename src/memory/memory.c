/* Hands out and takes back addresses. They are never reused, and a wide gap (a red zone) follows
 * each allocation, so that a stray or stale pointer can be traced to the one that it came from. */
#include "memory/region.h"

enum {
    /* Freed host blocks that are remembered: programs that call malloc in a loop free millions. */
    REMEMBERED_FREES = 1 << 14,
    SMALL_TABLE_BYTES = 1 << 20,
    LONG_LIST = 64, /* Regions. Searching fewer is as quick as looking in a slot. */
};

/* More than any GPU holds; its page table is still small enough to make. */
#define MAX_ALLOCATION_BYTES (UINT64_C(1) << 38)
#define LIST_ADDRESSES (UINT64_C(1) << 59)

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
    assert(copies >= 1);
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
                        : heap_allocate(memory->heap, region->page_count * sizeof(MemoryPage));

    int place = regions_up_to(list, region->address);
    heap_push(memory->heap, &list->regions, region);
    Region **items = list->regions.items;
    memmove(items + place + 1, items + place, (list->regions.count - 1 - place) * sizeof *items);
    return items[place] = region;
}

static void give_slot(Memory *memory, RegionList *list, Region *region)
{
    if (list->regions.count >= MAXIMUM(list->slot_count, LONG_LIST)) {
        heap_release(memory->heap, list->slots, (size_t)list->slot_count * sizeof(Region *));
        list->slot_count = 2 * MAXIMUM(list->slot_count, LONG_LIST);
        list->slots = heap_allocate(memory->heap, (size_t)list->slot_count * sizeof(Region *));
        array_each (each, &list->regions)
            *region_slot(list, (*each)->address) = *each;
    }
    if (list->slots)
        *region_slot(list, region->address) = region;
}

static void mark_never_written(const Memory *memory, Region *region)
{
    MemoryKind kind = region->allocation.kind;
    int state = kind == MEMORY_DEVICE || kind == MEMORY_MANAGED ? BYTE_NEVER_WRITTEN_ON_GPU
                                                                : BYTE_NEVER_WRITTEN;
    for (uint64_t i = 0; memory->tracks_initialised && i < region->page_count; i++)
        region->pages[i].state = state;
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
    assert(device_count >= 1 && device_count <= MAX_PEERS);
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

/* Stacks lie twice their size apart, so that one which overflows meets no other. */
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
    assert((request.alignment & (request.alignment - 1)) == 0);
    bool is_managed = request.kind == MEMORY_MANAGED;
    RegionList *list = is_managed ? &memory->managed : &memory->ordinary;
    uint64_t used = list->next_address - (is_managed ? FIRST_MANAGED : FIRST_ALLOCATION);
    /* A page table takes room even where nothing is written. A request with a small one is not to
     * blame for a full heap, and its program is stopped rather than handed a null pointer. */
    uint64_t table_bytes = request.size / PAGE_BYTES * sizeof(MemoryPage);
    if (MAXIMUM(request.size, request.alignment) > MAX_ALLOCATION_BYTES || used > LIST_ADDRESSES ||
        (table_bytes > SMALL_TABLE_BYTES && !heap_has_room(memory->heap, table_bytes)))
        return 0;
    request.address = ROUND_UP(list->next_address, MAXIMUM(request.alignment, 1));
    list->next_address =
        request.address + ROUND_UP(2 * request.size + LEAST_GAP, ALLOCATION_ALIGNMENT);
    Region *region = add_region(memory, list, &request, 1);
    give_slot(memory, list, region);
    mark_never_written(memory, region);
    return request.address;
}

static void release_pages(Memory *memory, Region *region)
{
    for (uint64_t i = 0; i < region->page_count; i++) {
        MemoryPage *page = &region->pages[i];
        uint64_t size = region_page_bytes(region, i << PAGE_SHIFT);
        heap_release(memory->heap, page->own, size);
        heap_release(memory->heap, page->states, size);
        if (page->shadow)
            memory->release_shadow(memory->shadow_context, page, size);
    }
    if (region->page_count > 1)
        heap_release(memory->heap, region->pages, region->page_count * sizeof(MemoryPage));
}

/* Drops the lowest, and so the oldest, of the freed regions. A pointer to one is then merely
 * wild. */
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
