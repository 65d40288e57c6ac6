/* Explains a bad access. It first finds the array that the access was meant for, then reads the
 * likely cause from how far the access missed and from the numbers that the launch was given. */
#include "memory/bad_access.h"

#include "gpu/execute/local_array.h"
#include "memory/region.h"

#include <inttypes.h>

enum { NULL_PAGE_BYTES = 1 << 30, LONGEST_QUOTE = 60 };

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
} Target;

static const Site *site_of(const BadAccess *access)
{
    const Instruction *instruction = access->instruction;
    int index = instruction ? instruction_site(instruction, access->is_write) : NONE;
    if (index == NONE)
        return NULL;
    const Site *site = &access->program->sites.items[index];
    return site->span.source && site->span.source->is_system ? NULL : site;
}

static const Symbol *symbol_of(const BadAccess *access)
{
    const Site *site = site_of(access);
    return site && site->symbol != NONE ? &access->program->symbols.items[site->symbol] : NULL;
}

static bool is_in_window(Address address, Address window)
{
    return address - (window - WINDOW_BYTES / 2) < 2 * WINDOW_BYTES;
}

/* The last shared variable that starts at or before the address, or else the first. */
static const Symbol *nearest_shared(const BadAccess *access)
{
    const Symbol *best = NULL;
    uint64_t least = UINT64_MAX;
    array_each (index, &access->launch->kernel->shared_symbols) {
        const Symbol *symbol = access->program->symbols.items + *index;
        assert(symbol);
        int64_t offset = (int32_t)(access->address - symbol->address);
        uint64_t distance = offset >= 0 ? (uint64_t)offset : WINDOW_BYTES - offset;
        if (distance < least) {
            least = distance;
            best = symbol;
        }
    }
    return best;
}

/* True for `points[i].x`, but not for `tile[threadIdx.x]`. */
static bool names_member(const char *text)
{
    for (int depth = 0; *text; text++) {
        depth += (*text == '[' || *text == '(') - (*text == ']' || *text == ')');
        if (depth == 0 && (*text == '.' || string_starts_with(text, "->")))
            return true;
    }
    return false;
}

static const DataType *element_of(const BadAccess *access, const Target *target)
{
    const Site *site = site_of(access);
    bool is_whole = site && site->accessed && !names_member(site->text);
    const DataType *type = target->type     ? target->type
                           : target->region ? target->region->allocation.element
                                            : NULL;
    while (type && type->kind == DATA_ARRAY)
        type = type->element;
    if (is_whole && (!type || type->kind != DATA_STRUCT))
        type = site->accessed;
    return type && type->size > 0 ? type : NULL;
}

static Target symbol_target(const BadAccess *access, const Symbol *symbol)
{
    int64_t rest = access->shared_bytes - (int64_t)(symbol->address % WINDOW_BYTES);
    uint64_t size = symbol->is_dynamic ? (uint64_t)MAXIMUM(rest, 0) : symbol->size;
    return (Target){true, symbol->address, size, symbol->name, symbol->type, symbol->is_dynamic};
}

static Target find_array(const BadAccess *access)
{
    LocalArray local = access->instruction && access->frame
                           ? local_array_of(access->program, access->instruction, access->is_write)
                           : (LocalArray){0};
    if (local.variable)
        return (Target){true, access->frame + local.start, local.end - local.start,
                        local.variable->name, local.variable->type};
    const Symbol *symbol = symbol_of(access);
    if (!symbol && access->launch && is_in_window(access->address, WINDOW_SHARED))
        symbol = nearest_shared(access);
    if (symbol && symbol->space == SPACE_SHARED)
        return symbol_target(access, symbol);
    const Region *region = region_near(access->memory, symbol ? symbol->address : access->address);
    if (!region)
        return (Target){0};
    Target target = region->symbol
                        ? symbol_target(access, region->symbol)
                        : (Target){!is_in_window(region->address, WINDOW_HOST_STACK),
                                   region->address, region->allocation.size, .is_dynamic = true};
    target.region = region;
    return target;
}

static Target find_target(const BadAccess *access)
{
    Target target = find_array(access);
    target.element = element_of(access, &target);
    return target;
}

static int64_t offset_in(const Target *target, Address address)
{
    int64_t offset = (int64_t)(address - target->start);
    return target->region ? offset : (int32_t)offset;
}

static int64_t element_bytes(const Target *target)
{
    return target->element ? (int64_t)target->element->size : 1;
}

static int64_t divide_down(int64_t value, int64_t unit)
{
    assert(unit > 0);
    return value / unit - (value % unit < 0);
}

static void append_index(const Target *target, int64_t offset, Text *out)
{
    const DataType *type = target->type;
    bool is_single =
        type ? type->kind != DATA_ARRAY : (int64_t)target->size == element_bytes(target);
    if (is_single && (uint64_t)offset < target->size)
        return;
    if (type && type->kind == DATA_ARRAY && type->element->kind == DATA_ARRAY) {
        text_append(out, " at index ");
        for (; type->kind == DATA_ARRAY && type->element->size > 0; type = type->element) {
            int64_t index = divide_down(offset, (int64_t)type->element->size);
            text_format(out, "[%" PRId64 "]", index);
            offset -= index * (int64_t)type->element->size;
        }
    } else {
        text_format(out, " at %s %" PRId64, target->element ? "index" : "byte",
                    divide_down(offset, element_bytes(target)));
    }
}

static void describe(const BadAccess *access, const Target *target, Text *out)
{
    const Site *site = site_of(access);
    bool is_atomic = access->instruction && access->instruction->op == OP_ATOMIC;
    text_append(out, is_atomic ? "updates " : access->is_write ? "writes " : "reads ");
    const char *name = target->region ? target->region->allocation.name : target->name;
    if (site && strlen(site->text) <= LONGEST_QUOTE)
        text_append(out, site->text);
    else if ((site && site->base[0]) || (name && name[0]))
        text_format(out, "%.*s", LONGEST_QUOTE, site && site->base[0] ? site->base : name);
    else
        text_format(out, "%" PRIu64 " byte%s", access->size, access->size == 1 ? "" : "s");
    if (target->exists)
        append_index(target, offset_in(target, access->address), out);
}

void describe_access(const BadAccess *access, Text *out)
{
    Target target = find_target(access);
    describe(access, &target, out);
}

static void append_line(const char *words, Span span, Text *out)
{
    if (span.source && !span.source->is_system)
        text_format(out, "%s on line %d", words, span.line);
}

static void append_count(uint64_t count, const DataType *element, Text *out)
{
    const char *plural = count == 1 ? "" : "s";
    if (element && element->kind == DATA_SCALAR)
        text_format(out, "%" PRIu64 " %s%s", count, element->name, plural);
    else
        text_format(out, "%" PRIu64 " %s%s", count, element ? "element" : "byte", plural);
}

/* An integer argument of the launch, or 0. */
static uint64_t integer_argument(const Launch *launch, const Parameter *parameter)
{
    uint64_t value = 0;
    if (parameter->type->kind == DATA_SCALAR && !value_is_float(parameter->type->value))
        memcpy(&value, launch->arguments + parameter->offset, MINIMUM(parameter->type->size, 8));
    return value;
}

/* Whether the kernel was told of `count` things, by one argument or as the product of two. */
static bool is_told_of(const Launch *launch, uint64_t count)
{
    array_each (first, &launch->kernel->parameters) {
        uint64_t value = integer_argument(launch, first);
        if (value == count)
            return true;
        array_each (second, &launch->kernel->parameters)
            if (value * integer_argument(launch, second) == count)
                return true;
    }
    return false;
}

static uint64_t threads_sharing(const BadAccess *access, const Target *target)
{
    if (!access->launch || is_in_window(target->start, WINDOW_LOCAL))
        return 0;
    uint64_t blocks = target->region ? dim3_volume(access->launch->grid) : 1;
    return blocks * dim3_volume(access->launch->block);
}

static bool lacks_sizeof(const BadAccess *access, const Target *target)
{
    uint64_t unit = element_bytes(target), size = target->size;
    if (unit == 1 || size == 0 || !target->is_dynamic)
        return false;
    if (size % unit != 0)
        return true;
    if (!access->launch || is_told_of(access->launch, size / unit))
        return false;
    return is_told_of(access->launch, size) || threads_sharing(access, target) == size;
}

static void append_likely_cause(const BadAccess *access, const Target *target, Text *out)
{
    int64_t unit = element_bytes(target), count = (int64_t)target->size / unit;
    int64_t index = divide_down(offset_in(target, access->address), unit);
    int64_t furthest = access->furthest ? offset_in(target, access->furthest) / unit : index;
    uint64_t threads = threads_sharing(access, target);
    if (!target->region && target->is_dynamic && target->size == 0) {
        text_append(out, ". Does the launch lack its third number, <<<blocks, threads, bytes>>>?");
    } else if (index < 0) {
        text_append(out, ". The index is negative: is a check at the lower edge missing?");
    } else if (lacks_sizeof(access, target)) {
        text_format(out, ". %" PRIu64 " bytes were allocated for ", target->size);
        append_count(target->size, target->element, out);
        text_append(out, ": is a sizeof missing?");
    } else if (!target->element) {
        return;
    } else if (furthest == count && threads != (uint64_t)count + 1) {
        text_append(out, ". That is one past the end: should a <= be a <, or is a check at the "
                         "upper edge missing?");
    } else if (threads > (uint64_t)count && (uint64_t)furthest < threads) {
        text_format(out,
                    ". The %s has %" PRIu64 " threads: is a check such as `if (i < n)` missing?",
                    target->region ? "grid" : "block", threads);
    }
}

static FaultKind explain_out_of_bounds(const BadAccess *access, const Target *target, Text *out)
{
    if (target->name) {
        text_format(out, ", but %.*s holds only ", LONGEST_QUOTE, target->name);
    } else {
        assert(target->region);
        text_append(out, ", but the memory");
        append_line(" allocated", target->region->allocation.made_at, out);
        text_append(out, " holds only ");
    }
    append_count(target->size / element_bytes(target), target->element, out);
    append_likely_cause(access, target, out);
    return FAULT_OUT_OF_BOUNDS;
}

static FaultKind explain_unreachable(const BadAccess *access, const Region *region, Text *out)
{
    const Allocation *allocation = &region->allocation;
    bool is_host = allocation->kind == MEMORY_HOST;
    if (is_host == (access->device == NONE) && region->symbol) {
        text_append(out, ", which can only be read");
        return FAULT_OUT_OF_BOUNDS;
    }
    if (region->symbol && region->symbol->is_virtual_table) {
        text_format(out,
                    ", a virtual function of an object that %s made. Those work only on the side "
                    "that constructed the object",
                    is_host ? "the host" : "a kernel");
        return FAULT_WRONG_SIDE;
    }
    if (is_host)
        text_append(out, ", which is the host's memory");
    else if (access->device == NONE)
        text_append(out, ", which is the GPU's memory");
    else
        text_format(out, ", which is the memory of GPU %d", allocation->device);
    append_line(region->symbol ? ", declared" : ", allocated", allocation->made_at, out);
    if (is_host)
        text_append(out, ". A kernel cannot reach it: was it given the host's pointer instead of "
                         "the one from cudaMalloc?");
    else if (access->device == NONE)
        text_format(out, ". The host cannot reach it: copy with %s",
                    region->symbol ? "cudaMemcpyToSymbol or cudaMemcpyFromSymbol"
                                   : "cudaMemcpy, or allocate with cudaMallocManaged");
    else
        text_append(out, ". Is cudaSetDevice or cudaDeviceEnablePeerAccess missing?");
    return FAULT_WRONG_SIDE;
}

/* An unsigned index that went below zero lands 2^32 elements past its array. */
static bool index_has_wrapped(const BadAccess *access, const Target *target)
{
    uint64_t unit = target->element ? target->element->size : access->size;
    Address meant = access->address - unit * WINDOW_BYTES;
    return meant >= FIRST_ALLOCATION - WINDOW_BYTES && region_near(access->memory, meant);
}

static FaultKind explain_nowhere(const BadAccess *access, const Target *target, Text *out)
{
    Address address = access->address;
    if (address + NULL_PAGE_BYTES < 2 * (uint64_t)NULL_PAGE_BYTES)
        text_append(out, " through a null pointer: was the memory ever allocated?");
    else if (access->launch && is_in_window(address, WINDOW_LOCAL))
        text_append(out, ", which lies outside the thread's local variables: is an index too "
                         "large or negative, or has the variable's function returned?");
    else if (!access->launch && is_in_window(address, WINDOW_SHARED))
        text_append(out, ", which is a block's shared memory: only its threads can reach that");
    else if (index_has_wrapped(access, target))
        text_append(out, ", about 4 billion elements past its array: did an unsigned index, such "
                         "as threadIdx.x - 1, go below zero?");
    else
        text_format(out,
                    " at address 0x%" PRIx64 ", which lies in no allocation: is the index far "
                    "too large, or the pointer never set?",
                    address);
    return FAULT_OUT_OF_BOUNDS;
}

FaultKind explain_bad_access(const BadAccess *access, Text *out)
{
    Target target = find_target(access);
    describe(access, &target, out);
    const Region *region = target.region;
    if (region && region->allocation.is_freed) {
        text_append(out, ", but that memory was freed");
        append_line("", region->allocation.freed_at, out);
        append_line(", having been allocated", region->allocation.made_at, out);
        text_append(out, ". Was it freed too early, or is this an old copy of the pointer?");
        return FAULT_USE_AFTER_FREE;
    }
    if (region && !region_is_reachable(access->memory, region, access->device, access->is_write))
        return explain_unreachable(access, region, out);
    uint64_t offset = offset_in(&target, access->address);
    bool is_inside = offset < target.size && access->size <= target.size - offset;
    if (target.exists && !is_inside)
        return explain_out_of_bounds(access, &target, out);
    if (access->launch && access->instruction && access->address % access->size != 0 &&
        (is_inside || is_in_window(access->address, WINDOW_LOCAL))) {
        text_format(out,
                    ", but an access of %" PRIu64 " bytes needs an address that is a multiple of "
                    "%" PRIu64 ", and this one is %" PRIu64 " past one. Was the pointer moved on "
                    "before it was cast to a wider type?",
                    access->size, access->size, access->address % access->size);
        return FAULT_MISALIGNED;
    }
    if (is_inside && memory_is_full(access->memory)) {
        text_format(out, ", but the program's memory has reached " MEMORY_LIMIT_WORDS,
                    memory_limit_mib(access->memory));
        return FAULT_LIMIT;
    }
    return explain_nowhere(access, &target, out);
}
