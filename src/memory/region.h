/* The inside of Memory, for the code that executes instructions.
 *
 * An allocation's bytes lie in pages that appear when first written; until then, and after a
 * memset of a whole page, it shares one with every other page of that value. Each instruction
 * remembers the region that it used last, so that most accesses need no search. */
#pragma once

#include "memory/texture.h"

enum { PAGE_SHIFT = 16, PAGE_BYTES = 1 << PAGE_SHIFT };

/* No machine migrates managed memory in smaller pages, so one touch can stand for this many bytes.
 */
enum { SMALLEST_MANAGED_PAGE = 4096 };

enum {
    ALLOCATION_ALIGNMENT = 512, /* As cudaMalloc's, on every GPU since Fermi. */
    LEAST_GAP = 1 << 20,        /* After each allocation. */
    MAX_PEERS = 8,              /* So that every pair of GPUs has a bit in one word. */
};

/* What is known of a byte. An observer gives meanings to the values in between. */
enum { BYTE_WRITTEN = 0, BYTE_NEVER_WRITTEN_ON_GPU = 254, BYTE_NEVER_WRITTEN = 255 };

typedef struct MemoryPage {
    uint8_t *own;      /* NULL while all its bytes are equal. */
    uint8_t *readable; /* Its own bytes, or a page of equal ones that many share; NULL for zeros. */
    uint8_t *states;   /* One for each byte; NULL while all have `state`. */
    void *shadow;      /* NULL, or an observer's shadow memory for it, */
    bool is_coarse;    /* and which of two layouts that has. */
    int state;
} MemoryPage;

typedef struct Region {
    Address address;
    uint64_t live_size; /* 0 once freed, so that one comparison checks an access. */
    MemoryPage *pages;
    uint64_t device_stride; /* Pages from one GPU's copy of a symbol to the next; else 0. */
    uint64_t page_count;    /* Of all copies. */
    const Symbol *symbol;   /* NULL for what the program allocated. */
    struct Region *next_spare;
    Allocation allocation;
    MemoryPage only_page;
} Region;

/* Regions in the order of their addresses. */
typedef struct RegionList {
    ARRAY(Region *) regions;
    Address next_address;
    /* A shortcut for programs that chase pointers: by region_slot, the newest region that starts
     * there, or NULL. A long list has more slots than regions, and a short one none. */
    Region **slots;
    int slot_count;
    int freed_count;
} RegionList;

struct Memory {
    Heap *heap;
    int device_count, stack_count;
    bool tracks_initialised, is_full;
    RegionList fixed, ordinary, managed;
    Region nowhere; /* Holds no address: the first guess of every instruction. */
    Region *spares; /* Forgotten records are reused, never released: instructions point at them. */
    uint8_t *uniform_pages[UINT8_MAX + 1]; /* By their bytes' value; NULL until needed. */
    uint64_t peers;                        /* Bit 8 * device + peer. */
    ManagedTouch *touch;
    void *touch_context;
    ARRAY(Texture) textures;
    /* Called as a page that has a shadow is freed. */
    void (*release_shadow)(void *context, MemoryPage *page, uint64_t page_size);
    void *shadow_context;
};

/* How many regions of the list start at or before `address`. */
int regions_up_to(const RegionList *list, Address address);
/* The region, freed or not, that holds `address`; else NULL. */
Region *region_find(const Memory *memory, Address address);
/* Or else the one that the address has most likely strayed from. */
Region *region_near(const Memory *memory, Address address);
/* The variable of the GPU whose stand-in on the host lies at `address`; else NULL. */
Region *region_of_stand_in(const Memory *memory, Address address);
/* Whether a GPU, or the host (NONE), may use it. */
bool region_is_reachable(const Memory *memory, const Region *region, int device, bool is_write);
/* A new stack for a lane of the host. */
Region *region_new_stack(Memory *memory, uint64_t size);

/* No two allocations start within one gap of each other, so neighbours get different slots. */
static inline Region **region_slot(const RegionList *list, Address address)
{
    return &list->slots[address / LEAST_GAP & (Address)(list->slot_count - 1)];
}

static inline MemoryPage *region_page(const Region *region, int device, uint64_t offset)
{
    return &region->pages[(uint64_t)device * region->device_stride + (offset >> PAGE_SHIFT)];
}

/* The size of the page that holds `offset`: the last one may be short. */
static inline uint64_t region_page_bytes(const Region *region, uint64_t offset)
{
    return MINIMUM((uint64_t)PAGE_BYTES, region->allocation.size - (offset & -PAGE_BYTES));
}

static inline uint8_t *page_bytes(const MemoryPage *page, bool is_write)
{
    return is_write ? page->own : page->readable;
}

/* The page's bytes, made if need be; NULL if memory is full. */
uint8_t *region_open_page(Memory *memory, Region *region, int device, uint64_t offset,
                          bool is_write);
/* The states of the bytes from `offset` to the end of its page, made if need be. */
uint8_t *region_states(Memory *memory, Region *region, int device, uint64_t offset);

/* Sets the state of a range that lies in the region. */
void region_set_states(Memory *memory, Region *region, Address address, uint64_t size, int state);

static inline int region_state(const Region *region, int device, uint64_t offset)
{
    const MemoryPage *page = region_page(region, device, offset);
    return page->states ? page->states[offset % PAGE_BYTES] : page->state;
}

static inline bool region_holds(const Region *region, Address address, uint64_t size)
{
    uint64_t offset = address - region->address;
    return offset < region->live_size && size <= region->live_size - offset;
}

static inline void region_note_touch(const Memory *memory, int device, Address address,
                                     uint64_t size, bool is_write)
{
    if (memory->touch && address >= FIRST_MANAGED)
        memory->touch(memory->touch_context, device, address, size, is_write);
}
