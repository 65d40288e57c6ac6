/* Diagnoses a bad access. It first finds the array that the access was meant for, then reads the
 * likely cause from how far the access missed and from the numbers that the launch was given. */
#include "memory/bad_access.h"

#include "memory/bounds.h"

#include <stdio.h>

/* An index moves a null pointer away from 0, but seldom this far. */
enum { NULL_PAGE_BYTES = 1 << 30 };

/* A stencil without its check reaches a row or a plane below zero, but not this many elements. */
enum { FURTHEST_EDGE = 1 << 24 };

/* A GPU checks only the ends of a thread's whole stack, and of all constant memory. */
enum { NEIGHBOURHOOD_BYTES = 16 };

/* The array that an access is in, or near. */
typedef struct {
    bool exists;
    Address start;
    uint64_t size;
    const char *name;     /* Of a variable, */
    const DataType *type; /* and its type. */
    bool is_dynamic;      /* Its size was given at run time. */
    const Region *region;
    const DataType *element; /* NULL where only bytes can be counted. */
} IntendedArray;

/* NULL inside our own headers, whose expressions would mean nothing to the user. */
static const Site *site_of(const AccessAttempt *access)
{
    const Instruction *instruction = access->instruction;
    int index = instruction ? instruction_site(instruction, access->is_write) : NONE;
    if (index == NONE)
        return NULL;
    const Site *site = &access->program->sites.items[index];
    return site->span.source && site->span.source->is_system ? NULL : site;
}

static const Symbol *symbol_of(const AccessAttempt *access)
{
    const Site *site = site_of(access);
    return site && site->symbol != NONE ? &access->program->symbols.items[site->symbol] : NULL;
}

/* Generously, since the address has strayed: half a window on either side counts too. */
static bool is_in_window(Address address, Address window)
{
    return address - (window - WINDOW_BYTES / 2) < 2 * WINDOW_BYTES;
}

static const Symbol *nearest_shared(const AccessAttempt *access)
{
    const Symbol *best = NULL;
    uint64_t least = UINT64_MAX;
    array_each (index, &access->kernel->shared_symbols) {
        const Symbol *symbol = access->program->symbols.items + *index;
        assert(symbol);
        int64_t size = symbol->is_dynamic ? access->shared_bytes : (int64_t)symbol->size;
        uint64_t distance = distance_from(0, size, (int32_t)(access->address - symbol->address));
        if (distance < least) {
            least = distance;
            best = symbol;
        }
    }
    return best;
}

/* What an index counts. `points[i].x` accesses a float, but its index counts points. */
static const DataType *element_of(const AccessAttempt *access, const IntendedArray *target)
{
    const Site *site = site_of(access);
    bool is_whole = site && site->accessed && !site->names_member;
    const DataType *type = target->type     ? target->type
                           : target->region ? target->region->allocation.element
                                            : NULL;
    while (type && type->kind == DATA_ARRAY)
        type = type->element;
    if (is_whole && (!type || type->kind != DATA_STRUCT))
        type = site->accessed;
    return type && type->size > 0 ? type : NULL;
}

static IntendedArray symbol_target(const AccessAttempt *access, const Symbol *symbol)
{
    int64_t rest = access->shared_bytes - (int64_t)(symbol->address % WINDOW_BYTES);
    uint64_t size = symbol->is_dynamic ? (uint64_t)MAXIMUM(rest, 0) : symbol->size;
    return (IntendedArray){.exists = true,
                           .start = symbol->address,
                           .size = size,
                           .name = symbol->name,
                           .type = symbol->type,
                           .is_dynamic = symbol->is_dynamic};
}

/* The kernel's pointer parameter that the access goes through by name; or NULL. */
static const Parameter *parameter_of(const AccessAttempt *access)
{
    const Site *site = site_of(access);
    if (site && access->kernel)
        array_each (parameter, &access->kernel->parameters)
            if (parameter->type->kind == DATA_POINTER && string_equal(parameter->name, site->base))
                return parameter;
    return NULL;
}

/* An unsigned index that went below zero lands 2^32 elements past its array. */
static bool index_has_wrapped(const AccessAttempt *access, uint64_t unit)
{
    Address meant = access->address - unit * WINDOW_BYTES;
    return meant >= FIRST_ALLOCATION - WINDOW_BYTES && region_near(access->memory, meant);
}

/* For an address that is near no allocation: the one that the kernel's parameter points to, or the
 * one that it would lie in if its index had not overflowed an int. */
static const Region *distant_region(const AccessAttempt *access)
{
    const Site *site = site_of(access);
    uint64_t unit = site && site->accessed ? site->accessed->size : access->size;
    if (index_has_wrapped(access, unit))
        return NULL;
    const Parameter *parameter = parameter_of(access);
    Address start = access->address + unit * WINDOW_BYTES;
    if (parameter)
        memcpy(&start, access->arguments + parameter->offset, sizeof start);
    bool is_in_reach = access->address - start + unit * WINDOW_BYTES < 2 * unit * WINDOW_BYTES;
    return start >= FIRST_ALLOCATION && is_in_reach ? region_find(access->memory, start) : NULL;
}

static IntendedArray object_target(const AccessAttempt *access)
{
    const FrameObject *object = access->object;
    const Variable *variable =
        object->variable == NONE ? NULL : &access->program->variables.items[object->variable];
    return (IntendedArray){.exists = true,
                           .start = access->frame + object->offset,
                           .size = object->size,
                           .name = variable ? variable->name : NULL,
                           .type = variable ? variable->type : NULL};
}

/* What the source names is surer than the address, which may have landed in a neighbour. */
static IntendedArray find_array(const AccessAttempt *access)
{
    if (access->object)
        return object_target(access);
    LocalArray local = access->instruction && access->frame
                           ? local_array_of(access->program, access->instruction, access->is_write)
                           : (LocalArray){0};
    if (local.variable)
        return (IntendedArray){.exists = true,
                               .start = access->frame + local.start,
                               .size = local.end - local.start,
                               .name = local.variable->name,
                               .type = local.variable->type};
    const Symbol *symbol = symbol_of(access);
    if (!symbol && access->kernel && is_in_window(access->address, WINDOW_SHARED))
        symbol = nearest_shared(access);
    if (symbol && symbol->space == SPACE_SHARED)
        return symbol_target(access, symbol);
    const Region *region = region_near(access->memory, symbol ? symbol->address : access->address);
    if (!region)
        region = region_of_stand_in(access->memory, access->address);
    if (!region)
        region = distant_region(access);
    if (!region)
        return (IntendedArray){0};
    IntendedArray target =
        region->symbol
            ? symbol_target(access, region->symbol)
            : (IntendedArray){.exists = !is_in_window(region->address, WINDOW_HOST_STACK),
                              .start = region->address,
                              .size = region->allocation.size,
                              .is_dynamic = true};
    target.region = region;
    if (region_of_stand_in(access->memory, access->address))
        target.start += STAND_IN_DISTANCE;
    return target;
}

static IntendedArray find_target(const AccessAttempt *access)
{
    IntendedArray target = find_array(access);
    target.element = element_of(access, &target);
    /* A library call is given a number of bytes, so that is what to compare. */
    if (!access->instruction && access->object && access->size > 1)
        target.element = NULL;
    return target;
}

/* Shared and local addresses have 32 bits, so a negative index wraps round there. */
static int64_t offset_in(const IntendedArray *target, Address address)
{
    int64_t offset = (int64_t)(address - target->start);
    return target->region ? offset : (int32_t)offset;
}

static int64_t element_bytes(const IntendedArray *target)
{
    return target->element ? (int64_t)target->element->size : 1;
}

static void find_index(const IntendedArray *target, int64_t offset, AccessFacts *facts)
{
    const DataType *type = target->type;
    bool is_single =
        type ? type->kind != DATA_ARRAY : (int64_t)target->size == element_bytes(target);
    if (is_single && (uint64_t)offset < target->size)
        return;
    if (target->element && type && type->kind == DATA_ARRAY && type->element->kind == DATA_ARRAY) {
        facts->indexing = INDEXED_BY_SUBSCRIPTS;
        facts->array_type = type;
        facts->index = offset;
    } else {
        facts->indexing = target->element ? INDEXED_BY_ELEMENT : INDEXED_BY_BYTE;
        facts->index = divide_down(offset, element_bytes(target));
    }
}

/* Adds ".height" to the name of a struct, for the piece of a copy that reads that member. */
static void name_member(const DataType *type, uint64_t offset, AccessFacts *facts)
{
    size_t length = strlen(facts->quote);
    array_each (member, &type->members)
        if (offset - member->offset < member->type->size)
            snprintf(facts->quote + length, sizeof facts->quote - length, ".%s", member->name);
}

static void describe(const AccessAttempt *access, const IntendedArray *target, AccessFacts *facts)
{
    const Site *site = site_of(access);
    bool is_atomic = access->instruction && access->instruction->op == OP_ATOMIC;
    facts->mode = is_atomic ? MODE_UPDATE : access->is_write ? MODE_WRITE : MODE_READ;
    facts->bytes = access->size;
    const char *quote = target->region ? target->region->allocation.name : target->name;
    if (site && site->text[0] && strlen(site->text) <= LONGEST_ACCESS_QUOTE)
        quote = site->text;
    else if (site && site->base[0])
        quote = site->base;
    else if (access->object && !target->element)
        quote = NULL;
    snprintf(facts->quote, sizeof facts->quote, "%s", quote ? quote : "");
    if (target->exists)
        find_index(target, offset_in(target, access->address), facts);
}

void describe_access(const AccessAttempt *access, AccessFacts *facts)
{
    IntendedArray target = find_target(access);
    describe(access, &target, facts);
    const Site *site = site_of(access);
    if (site && site->accessed == target.type && target.type)
        name_member(target.type, offset_in(&target, access->address), facts);
}

/* An integer argument of the launch, or 0. */
static uint64_t integer_argument(const AccessAttempt *access, const Parameter *parameter)
{
    uint64_t value = 0;
    if (parameter->type->kind == DATA_SCALAR && !value_is_float(parameter->type->value))
        memcpy(&value, access->arguments + parameter->offset, MINIMUM(parameter->type->size, 8));
    return value;
}

/* Whether the kernel was told of `count` things, by one argument or as the product of two. */
static bool is_told_of(const AccessAttempt *access, uint64_t count)
{
    array_each (first, &access->kernel->parameters) {
        uint64_t value = integer_argument(access, first);
        if (value == count)
            return true;
        array_each (second, &access->kernel->parameters)
            if (value * integer_argument(access, second) == count)
                return true;
    }
    return false;
}

static uint64_t threads_sharing(const AccessAttempt *access, const IntendedArray *target)
{
    if (!access->kernel || is_in_window(target->start, WINDOW_LOCAL))
        return 0;
    uint64_t blocks = target->region ? access->grid_blocks : 1;
    return blocks * access->block_threads;
}

/* `cudaMalloc(&p, n)` for n floats: the size in bytes is a number that the kernel treats as a
 * count of elements. */
static bool lacks_sizeof(const AccessAttempt *access, const IntendedArray *target)
{
    uint64_t unit = element_bytes(target), size = target->size;
    if (unit == 1 || size == 0 || !target->is_dynamic)
        return false;
    if (size % unit != 0)
        return true;
    if (!access->kernel || is_told_of(access, size / unit))
        return false;
    return is_told_of(access, size) || threads_sharing(access, target) == size;
}

/* A float4 at the end of an array whose length is no multiple of 4. */
static bool is_too_wide(const AccessAttempt *access, const IntendedArray *target)
{
    const Parameter *parameter = parameter_of(access);
    const DataType *element = target->element;
    const DataType *declared = parameter ? parameter->type->element : NULL;
    if (!element || target->size % element->size == 0)
        return false;
    if (declared && declared->size > 0 && declared->size < element->size)
        return target->size % declared->size == 0;
    return element->kind == DATA_STRUCT && access->size == element->size &&
           target->size % sizeof(float) == 0 &&
           !(access->kernel && is_told_of(access, target->size));
}

static Lenience lenience_of(const AccessAttempt *access, const IntendedArray *target)
{
    int64_t offset = offset_in(target, access->address), end = offset + (int64_t)access->size;
    if (!access->kernel)
        return LENIENCE_NONE;
    if (space_of(target->start) == SPACE_SHARED) {
        /* A real GPU has no red zones. */
        int64_t start = (int64_t)(target->start % WINDOW_BYTES);
        int gap_bytes = access->kernel->shared_gap_bytes;
        array_each (index, &access->kernel->shared_symbols) {
            const Symbol *symbol = &access->program->symbols.items[*index];
            if (access->program->is_instrumented && symbol->address > WINDOW_SHARED &&
                symbol->address <= target->start)
                start -= SHARED_RED_ZONE;
        }
        return start + offset >= 0 && start + end <= access->shared_bytes - gap_bytes
                   ? LENIENCE_SHARED_MEMORY
                   : LENIENCE_NONE;
    }
    Space space = space_of(target->start);
    if ((space == SPACE_LOCAL || space == SPACE_CONSTANT) && offset >= 0 &&
        end <= (int64_t)target->size + NEIGHBOURHOOD_BYTES)
        return LENIENCE_NEIGHBOUR;
    bool is_rounded = target->region && !target->region->symbol && offset >= 0 &&
                      end <= (int64_t)ROUND_UP(target->size, ALLOCATION_ALIGNMENT);
    return is_rounded ? LENIENCE_ROUNDED_SIZE : LENIENCE_NONE;
}

static OverrunCause overrun_cause(const AccessAttempt *access, const IntendedArray *target)
{
    int64_t unit = element_bytes(target), count = (int64_t)target->size / unit;
    int64_t index = divide_down(offset_in(target, access->address), unit);
    int64_t furthest = access->furthest ? offset_in(target, access->furthest) / unit : index;
    uint64_t threads = threads_sharing(access, target);
    if (!target->region && target->is_dynamic && target->size == 0)
        return OVERRUN_NO_DYNAMIC_SHARED;
    if (target->type && target->type->kind == DATA_POINTER)
        return OVERRUN_POINTER_VARIABLE;
    if (index < 0)
        return index < -FURTHEST_EDGE ? OVERRUN_OVERFLOWED_INDEX : OVERRUN_NEGATIVE_INDEX;
    if (is_too_wide(access, target))
        return OVERRUN_WIDE_ACCESS;
    if (lacks_sizeof(access, target))
        return OVERRUN_MISSING_SIZEOF;
    if (!target->element)
        return OVERRUN_UNEXPLAINED;
    /* With exactly one thread too many, a missing check explains it as well as a wrong one. */
    if (furthest == count && threads != (uint64_t)count + 1)
        return OVERRUN_OFF_BY_ONE;
    if (threads > (uint64_t)count && (uint64_t)furthest < threads)
        return target->region ? OVERRUN_LARGE_GRID : OVERRUN_LARGE_BLOCK;
    return OVERRUN_UNEXPLAINED;
}

static AccessProblem why_unreachable(const AccessAttempt *access, const Region *region)
{
    bool is_hosts = region->allocation.kind == MEMORY_HOST;
    if (is_hosts == (access->device == NONE) && region->symbol)
        return PROBLEM_READ_ONLY;
    if (region->symbol && region->symbol->is_virtual_table)
        return is_hosts ? PROBLEM_HOST_VTABLE : PROBLEM_DEVICE_VTABLE;
    if (is_hosts)
        return PROBLEM_HOST_MEMORY;
    return access->device == NONE ? PROBLEM_DEVICE_MEMORY : PROBLEM_PEER_MEMORY;
}

/* The order matters: freed memory is also out of bounds, and a wild pointer is often misaligned. */
static AccessProblem find_problem(const AccessAttempt *access, const IntendedArray *target)
{
    const Region *region = target->region;
    Address address = access->address;
    uint64_t offset = offset_in(target, address);
    bool is_inside = offset < target->size && access->size <= target->size - offset;
    bool is_local = access->kernel && is_in_window(address, WINDOW_LOCAL);
    if (region && region->allocation.is_freed)
        return PROBLEM_FREED;
    if (region_of_stand_in(access->memory, address))
        return access->kernel ? PROBLEM_STAND_IN : PROBLEM_DEVICE_MEMORY;
    if (region && !region_is_reachable(access->memory, region, access->device, access->is_write))
        return why_unreachable(access, region);
    if (target->exists && !is_inside)
        return PROBLEM_OUT_OF_BOUNDS;
    if (access->kernel && access->instruction && address % access->size != 0 &&
        (is_inside || is_local))
        return PROBLEM_MISALIGNED;
    if (is_inside && memory_is_full(access->memory))
        return PROBLEM_MEMORY_FULL;
    if (address + NULL_PAGE_BYTES < 2 * (uint64_t)NULL_PAGE_BYTES)
        return PROBLEM_NULL_POINTER;
    if (is_local)
        return PROBLEM_OUTSIDE_FRAME;
    if (!access->kernel && region && region_holds(region, address, access->size) &&
        is_in_window(address, WINDOW_HOST_STACK))
        return PROBLEM_ENDED_CALL;
    if (!access->kernel && is_in_window(address, WINDOW_SHARED))
        return PROBLEM_SHARED_FROM_HOST;
    uint64_t unit = target->element ? target->element->size : access->size;
    return index_has_wrapped(access, unit) ? PROBLEM_WRAPPED_INDEX : PROBLEM_WILD_POINTER;
}

void diagnose_access(const AccessAttempt *access, BadAccess *bad)
{
    IntendedArray target = find_target(access);
    describe(access, &target, &bad->facts);
    bad->problem = find_problem(access, &target);
    if (bad->problem == PROBLEM_OUT_OF_BOUNDS) {
        bad->cause = overrun_cause(access, &target);
        bad->lenience = lenience_of(access, &target);
    }
    bad->address = access->address;
    bad->threads = threads_sharing(access, &target);
    bad->is_variable = target.name != NULL;
    snprintf(bad->name, sizeof bad->name, "%s", target.name ? target.name : "");
    bad->array_bytes = target.size;
    bad->element = target.element;
    if (target.region) {
        bad->made_line = users_line(target.region->allocation.made_at);
        bad->freed_line = users_line(target.region->allocation.freed_at);
        bad->owner = target.region->allocation.device;
    }
}
