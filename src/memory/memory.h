/* The contents of every memory with a global address: the host's and each GPU's. It knows what is
 * stored where, and nothing about time. Only pages that were written take up room. */
#pragma once

#include "base/heap.h"
#include "isa/program.h"

typedef enum {
    MEMORY_HOST,    /* Pageable: malloc, the host's stack and globals. */
    MEMORY_PINNED,  /* cudaMallocHost: host memory that a GPU can reach. */
    MEMORY_DEVICE,  /* cudaMalloc, and __device__ variables. */
    MEMORY_MANAGED, /* cudaMallocManaged */
    MEMORY_CONSTANT,
} MemoryKind;

typedef struct Allocation {
    Address address;
    uint64_t size;
    MemoryKind kind;
    int device;
    const char *name;        /* NULL where unknown. Borrowed, like `element`. */
    const DataType *element; /* NULL where unknown. */
    Span made_at, freed_at;
    bool is_freed;      /* Addresses are never reused, so a stale pointer is always recognised. */
    uint64_t alignment; /* A power of two, or 0 for the usual one. */
} Allocation;

typedef struct Memory Memory;

/* Lives in `heap`, and starts with the program's symbols in place. With `track_initialised`, it
 * also knows which bytes were never written. */
Memory *memory_new(Heap *heap, const Program *program, int device_count, bool track_initialised);

/* Gives a GPU's variables their initial values again. */
void memory_reload_symbols(Memory *memory, const Program *program, int device);

/* `request` gives all but the address. Returns 0 if there is no room. */
Address memory_allocate(Memory *memory, Allocation request);
void memory_release(Memory *memory, Address address, Span where);
/* The allocation, freed or not, that holds `address`; else NULL. Valid until the next allocation.
 */
Allocation *memory_find(const Memory *memory, Address address);

/* Lets the kernels of `device` reach what was allocated on `peer`, or stops them. */
void memory_allow_peer(Memory *memory, int device, int peer, bool is_allowed);

/* Calls `touch` before the fast driver, or the host (device NONE), reads or writes managed memory
 * with an instruction. A range may stand for several lanes. */
typedef void ManagedTouch(void *context, int device, Address address, uint64_t size, bool is_write);
void memory_watch_managed(Memory *memory, ManagedTouch *touch, void *context);

/* Written pages take room in the heap. A write that finds none fails, and this then says why. */
bool memory_is_full(const Memory *memory);
size_t memory_limit_mib(const Memory *memory);

/* Each GPU has its own copy of the program's device symbols, at one address: `device` says whose
 * is meant. These fail, and do nothing, unless the whole range lies in one live allocation. */
bool memory_read(const Memory *memory, int device, Address from, void *bytes, uint64_t size);
bool memory_write(Memory *memory, int device, Address to, const void *bytes, uint64_t size);
bool memory_copy(Memory *memory, int device, Address to, Address from, uint64_t size);
bool memory_fill(Memory *memory, int device, Address to, uint8_t value, uint64_t size);
