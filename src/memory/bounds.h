/* Which memory an instruction may access. One that names an array must stay inside it, even
 * where real hardware would let it stray into the next. */
#pragma once

#include "memory/region.h"

/* A local array of numbers. */
typedef struct LocalArray {
    const Variable *variable; /* NULL for none. */
    uint32_t start, end;      /* In its call's frame. */
} LocalArray;

/* Only unoptimised code has any, since the optimiser merges accesses and shares frame space. */
LocalArray local_array_of(const Program *program, const Instruction *instruction, bool is_write);

/* The object in a frame of instrumented code that holds the byte, or else the nearest; or NULL. */
const FrameObject *frame_object_near(const Function *function, int64_t offset);

static inline bool frame_object_holds(const FrameObject *object, int64_t offset, uint64_t size)
{
    uint64_t within = (uint64_t)(offset - object->offset);
    return within < (uint64_t)object->size && size <= (uint64_t)object->size - within;
}

/* How far a byte lies outside a range; 0 if it is inside. */
static inline int64_t distance_from(int64_t start, int64_t size, int64_t offset)
{
    return offset < start ? start - offset : MAXIMUM(offset - (start + size) + 1, 0);
}

/* The bytes of a variable or an allocation; a size of 0 for none. */
typedef struct Extent {
    Address start;
    uint64_t size;
} Extent;

static inline bool extent_holds(Extent extent, Address address)
{
    return address - extent.start < extent.size;
}

/* Whether an index takes a pointer out of `home`, which holds it. A pointer to the start of one
 * object may also be the end of the one before, so it may go down from there. */
static inline bool leaves_extent(Extent home, Address pointer, Address element)
{
    return home.size && !extent_holds(home, element) && (pointer > home.start || element > pointer);
}

/* Of the region that holds the byte. */
Extent region_extent(const Memory *memory, Address address);

/* NULL unless the instruction may access that address. */
Region *region_for(const Memory *memory, const Program *program, const Instruction *instruction,
                   bool is_write, int device, Address address);

/* Which address space a generic address lies in. */
static inline Space space_of(Address address)
{
    switch (address & -WINDOW_BYTES) {
    case WINDOW_SHARED: return SPACE_SHARED;
    case WINDOW_LOCAL: return SPACE_LOCAL;
    case WINDOW_CONSTANT: return SPACE_CONSTANT;
    case WINDOW_PARAMETER: return SPACE_PARAMETER;
    default: return SPACE_GLOBAL;
    }
}

/* True of shared and local memory and a kernel's arguments, which are no part of Memory. */
static inline bool has_own_window(Address address)
{
    return address >= WINDOW_PARAMETER && address < WINDOW_LOCAL + WINDOW_BYTES;
}

static inline bool span_is_users(Span span)
{
    return span.source && !span.source->is_system;
}

/* 0 for a place in our own headers, or for none. */
static inline int users_line(Span span)
{
    return span_is_users(span) ? span.line : 0;
}
