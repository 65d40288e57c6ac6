/* A footprint is a list of ranges for each use. Ranges are appended as they come, and sorted and
 * merged now and then, so that one of them can be searched for the ranges of another. */
#include "sanitizer/checks.h"

#include <inttypes.h>

/* A list that is still this long when merged takes no more ranges: a race there is missed. */
enum { MAX_RANGES = 1 << 14 };

typedef struct {
    Address start, end;
} Range;

typedef struct {
    ARRAY(Range) ranges;
    bool is_full;
} RangeList;

struct Footprint {
    Task task;
    uint64_t excuses; /* How many there had been when it began. */
    RangeList lists[USE_COUNT];
};

static uint64_t ended_as_of(Past past, int64_t serial)
{
    return serial - past.serial < PAST_OPERATIONS ? past.ended << (serial - past.serial) : 0;
}

void past_join(Past *past, Past other)
{
    int64_t serial = MAXIMUM(past->serial, other.serial);
    *past = (Past){serial, ended_as_of(*past, serial) | ended_as_of(other, serial)};
}

static bool has_ended(Past past, int64_t serial)
{
    int64_t distance = past.serial - serial;
    return distance >= PAST_OPERATIONS || (distance >= 0 && past.ended >> distance & 1);
}

/* `later` was asked for after `earlier`, which is no line of the host's. */
static bool may_race(const Sanitizer *sanitizer, const Footprint *earlier, const Footprint *later)
{
    return earlier->excuses == sanitizer->excuses && later->excuses == sanitizer->excuses &&
           (later->task.device == NONE || later->task.device == earlier->task.device) &&
           later->task.past.serial >= earlier->task.past.serial &&
           !has_ended(later->task.past, earlier->task.past.serial);
}

void footprints_excuse(Sanitizer *sanitizer)
{
    sanitizer->excuses++;
}

Footprint *footprint_begin(Sanitizer *sanitizer, const Task *task)
{
    Footprint *footprint = heap_allocate(sanitizer->heap, sizeof *footprint);
    footprint->task.name = task->name;
    footprint->task.kernel = task->kernel;
    span_assign(&footprint->task.span, task->span);
    footprint->task.device = task->device;
    footprint->task.stream = task->stream;
    footprint->task.past = task->past;
    footprint->excuses = sanitizer->excuses;
    return footprint;
}

static void footprint_free(Sanitizer *sanitizer, Footprint *footprint)
{
    for (Use use = 0; footprint && use < USE_COUNT; use++)
        heap_release_array(sanitizer->heap, &footprint->lists[use].ranges);
    heap_release(sanitizer->heap, footprint, sizeof *footprint);
}

static int compare_ranges(const void *first, const void *second)
{
    const Range *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->end > b->end) - (a->end < b->end);
}

/* False unless the new range starts within the last one, or right after it. */
static bool extend_last(RangeList *list, Range range)
{
    Range *last = list->ranges.count ? array_last(&list->ranges) : NULL;
    if (!last || range.start < last->start || range.start > last->end)
        return false;
    last->end = MAXIMUM(last->end, range.end);
    return true;
}

static void merge(RangeList *list)
{
    Range *ranges = list->ranges.items;
    int count = list->ranges.count;
    if (count > 1)
        qsort(ranges, (size_t)count, sizeof *ranges, compare_ranges);
    list->ranges.count = 0;
    for (int i = 0; i < count; i++)
        if (!extend_last(list, ranges[i]))
            ranges[list->ranges.count++] = ranges[i];
    list->is_full = list->ranges.count >= MAX_RANGES;
}

void footprint_add(Sanitizer *sanitizer, Footprint *footprint, Use use, Address start,
                   uint64_t size)
{
    RangeList *list = &footprint->lists[use];
    Range range = {start, start + size};
    if (list->is_full || extend_last(list, range))
        return;
    heap_push(sanitizer->heap, &list->ranges, range);
    if (list->ranges.count == 2 * MAX_RANGES)
        merge(list);
}

static bool changes_memory(const Step *step, const Op *op, int lane, const Spot *spot)
{
    uint8_t stored[MAX_ACCESS_BYTES], zeros[MAX_ACCESS_BYTES] = {0};
    stored_bytes(step, op, lane, stored);
    return op->source || !is_all_written(op, spot) ||
           memcmp(stored, spot->bytes ? spot->bytes : zeros, op->access_bytes) != 0;
}

/* Whoever looks at a volatile word, or at what an atomic found, may be waiting for a flag. */
static bool may_poll(const Instruction *instruction)
{
    return instruction->op == OP_ATOMIC ? instruction->results[0] != NONE
                                        : instruction->op == OP_LOAD && instruction->is_volatile;
}

void leave_footprint(const Step *step, const Op *op, const Effect *effect, const Spot *spots)
{
    Sanitizer *sanitizer = step->executor->sanitizer;
    Footprint *footprint = step->warp->block->launch->footprint;

    Use use = op->mode == MODE_READ ? USE_READ : op->mode == MODE_WRITE ? USE_WRITE : USE_ATOMIC;
    bool polls = may_poll(op->instruction);
    each_lane (lane, footprint || polls ? effect->executed : 0) {
        const Spot *spot = &spots[lane];
        if (has_own_window(spot->address))
            continue;
        if (polls) {
            footprints_excuse(sanitizer);
            return;
        }
        footprint_add(sanitizer, footprint, use, spot->address, op->access_bytes);
        if (use == USE_WRITE && changes_memory(step, op, lane, spot))
            footprint_add(sanitizer, footprint, USE_CHANGE, spot->address, op->access_bytes);
    }
}

/* The first part of `range` that a merged list covers, or an empty range. */
static Range find_in(const RangeList *list, Range range)
{
    int low = 0, high = list->ranges.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (list->ranges.items[middle].end <= range.start)
            low = middle + 1;
        else
            high = middle;
    }
    const Range *found = low < list->ranges.count ? &list->ranges.items[low] : NULL;
    if (!found || found->start >= range.end)
        return (Range){0};
    return (Range){MAXIMUM(found->start, range.start), MINIMUM(found->end, range.end)};
}

static void describe_task(const Task *task, Use use, Text *out)
{
    static const char *const verbs[USE_COUNT] = {"reads", "updates", "writes", "writes"};
    text_format(out, "%s%s", task->name, task->kernel ? task->kernel->name : "");
    if (task->span.source)
        text_format(out, " on line %d", task->span.line);
    if (task->stream == NONE)
        text_format(out, " %s ", verbs[use]);
    else if (task->stream)
        text_format(out, " in stream %d %s ", task->stream, verbs[use]);
    else
        text_format(out, " in the default stream %s ", verbs[use]);
}

static void describe_range(const Memory *memory, Range range, Text *out)
{
    const Allocation *allocation = memory_find(memory, range.start);
    if (!allocation) {
        text_append(out, "memory");
        return;
    }
    uint64_t unit = allocation->element ? MAXIMUM(allocation->element->size, 1) : 1;
    uint64_t first = (range.start - allocation->address) / unit;
    uint64_t last = (MINIMUM(range.end - allocation->address, allocation->size) - 1) / unit;
    if (allocation->name)
        text_append(out, allocation->name);
    else if (span_is_users(allocation->made_at))
        text_format(out, "the memory allocated on line %d", allocation->made_at.line);
    else
        text_append(out, "memory");
    text_format(out, " %s %s %" PRIu64, first < last ? "from" : "at",
                allocation->element ? "index" : "byte", first);
    if (first < last)
        text_format(out, " to %" PRIu64, last);
}

/* Where the calls have no lines, a kernel's is the nearest. */
static Span place_of(const Task *task, const Task *other)
{
    const Function *kernel = task->kernel ? task->kernel : other->kernel;
    return task->span.source || !kernel ? task->span : kernel->span;
}

typedef struct {
    Use earlier, later;
} Clash;

static const Clash clashes[] = {
    {USE_WRITE, USE_READ},    {USE_READ, USE_WRITE},  {USE_WRITE, USE_ATOMIC},
    {USE_ATOMIC, USE_WRITE},  {USE_ATOMIC, USE_READ}, {USE_READ, USE_ATOMIC},
    {USE_CHANGE, USE_CHANGE},
};

static void report(Sanitizer *sanitizer, const Task *earlier, const Task *later, Clash clash,
                   Range range)
{
    Finding finding = {.kind = FINDING_RACE,
                       .span = place_of(later, earlier),
                       .other = earlier->span,
                       .device = earlier->device,
                       .launch = NONE,
                       .sm = NONE,
                       .cycle = sanitizer->last_end};
    if (!finding_is_new(sanitizer, &finding))
        return;
    Text message = {0};
    describe_task(later, clash.later, &message);
    describe_range(sanitizer->memory, range, &message);
    text_append(&message, ", and ");
    describe_task(earlier, clash.earlier, &message);
    text_append(&message, "it, with nothing to put the two in order. ");
    text_append(&message, later->stream == NONE
                              ? "The call returns before its work is done: is a "
                                "cudaDeviceSynchronize() missing between them?"
                              : "Should each stream have a part of its own, or one wait for the "
                                "other with cudaStreamWaitEvent?");
    finding_add(sanitizer, &finding, &message);
}

/* Only the earlier one need be merged. */
static void compare(Sanitizer *sanitizer, const Footprint *earlier, const Footprint *later)
{
    if (!earlier || !later || !may_race(sanitizer, earlier, later))
        return;
    for (const Clash *clash = clashes; clash < clashes + COUNT_OF(clashes); clash++) {
        array_each (range, &later->lists[clash->later].ranges) {
            Range both = find_in(&earlier->lists[clash->earlier], *range);
            if (both.end) {
                report(sanitizer, &earlier->task, &later->task, *clash, both);
                return;
            }
        }
    }
}

void footprint_end(Sanitizer *sanitizer, Footprint *footprint, Cycle now)
{
    sanitizer->last_end = now;
    for (Use use = 0; use < USE_COUNT; use++)
        merge(&footprint->lists[use]);
    for (int i = 0; i < PAST_OPERATIONS; i++) {
        compare(sanitizer, sanitizer->footprints[i], footprint);
        compare(sanitizer, footprint, sanitizer->footprints[i]);
    }
    for (int i = 0; i < HOST_LINES; i++)
        compare(sanitizer, footprint, sanitizer->host_footprints[i]);
    Footprint **place = &sanitizer->footprints[footprint->task.past.serial % PAST_OPERATIONS];
    footprint_free(sanitizer, *place);
    *place = footprint;
}

void footprints_place_host(Sanitizer *sanitizer, Past past)
{
    /* Before the first operation there is none to wait for. */
    if (past.serial + 1 < PAST_OPERATIONS)
        past.ended |= UINT64_MAX << (past.serial + 1);
    sanitizer->host_past = past;
}

bool footprints_concern_host(const Sanitizer *sanitizer)
{
    return sanitizer->host_past.ended != UINT64_MAX;
}

static Footprint *host_footprint(Sanitizer *sanitizer, const Task *task)
{
    for (int i = 0; i < HOST_LINES; i++) {
        Footprint *known = sanitizer->host_footprints[i];
        if (known && known->task.span.line == task->span.line &&
            known->task.span.source == task->span.source && known->excuses == sanitizer->excuses &&
            memcmp(&known->task.past, &task->past, sizeof(Past)) == 0)
            return known;
    }
    Footprint **place = &sanitizer->host_footprints[sanitizer->next_host_footprint];
    sanitizer->next_host_footprint = (sanitizer->next_host_footprint + 1) % HOST_LINES;
    footprint_free(sanitizer, *place);
    return *place = footprint_begin(sanitizer, task);
}

/* The access is compared now with the operations that have ended, and kept for the others. */
void footprints_add_host(Sanitizer *sanitizer, Span span, Address start, uint64_t size,
                         bool is_write)
{
    Past past = sanitizer->host_past;
    Range range = {start, start + size};
    Footprint access = {{"the host", NULL, span, NONE, NONE, past}, sanitizer->excuses};
    Footprint *kept = host_footprint(sanitizer, &access.task);
    for (Use use = is_write ? USE_WRITE : USE_READ; use <= (is_write ? USE_CHANGE : USE_READ);
         use++) {
        footprint_add(sanitizer, kept, use, start, size);
        access.lists[use].ranges.items = &range;
        access.lists[use].ranges.count = 1;
    }
    each_lane (back, ~past.ended)
        compare(sanitizer, sanitizer->footprints[(past.serial - (int64_t)back) % PAST_OPERATIONS],
                &access);
}
