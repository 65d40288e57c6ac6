/* A footprint is a list of ranges for each use. Ranges are appended as they come, and sorted and
 * merged now and then, so that one of them can be searched for the ranges of another. */
#include "sanitizer/footprints.h"

#include "sanitizer/findings.h"
#include "sanitizer/state.h"

/* A list that is still this long when merged takes no more ranges: a race there is missed. */
enum { MAX_RANGES = 1 << 14 };

typedef struct {
    Address start, end;
} AddressRange;

typedef struct {
    ARRAY(AddressRange) ranges;
    bool is_full;
} RangeList;

struct Footprint {
    Actor actor;
    uint64_t excuses; /* How many there had been when it began. */
    RangeList lists[USE_COUNT];
};

/* The same set, with its bits counted back from a later operation. */
static uint64_t ended_as_of(Predecessors past, int64_t serial)
{
    return serial - past.serial < PAST_OPERATIONS ? past.ended << (serial - past.serial) : 0;
}

void past_join(Predecessors *past, Predecessors other)
{
    int64_t serial = MAXIMUM(past->serial, other.serial);
    *past = (Predecessors){.serial = serial,
                           .ended = ended_as_of(*past, serial) | ended_as_of(other, serial)};
}

static bool has_ended(Predecessors past, int64_t serial)
{
    int64_t distance = past.serial - serial;
    return distance >= PAST_OPERATIONS || (distance >= 0 && past.ended >> distance & 1);
}

/* `later` was asked for after `earlier`, which is no line of the host's. */
static bool may_race(const Sanitizer *sanitizer, const Footprint *earlier, const Footprint *later)
{
    return earlier->excuses == sanitizer->streams.excuses &&
           later->excuses == sanitizer->streams.excuses &&
           (later->actor.device == NONE || later->actor.device == earlier->actor.device) &&
           later->actor.past.serial >= earlier->actor.past.serial &&
           !has_ended(later->actor.past, earlier->actor.past.serial);
}

void footprints_excuse(Sanitizer *sanitizer)
{
    sanitizer->streams.excuses++;
}

Footprint *footprint_begin(Sanitizer *sanitizer, const Actor *actor)
{
    Footprint *footprint = heap_allocate(sanitizer->heap, sizeof *footprint);
    footprint->actor.kind = actor->kind;
    footprint->actor.kernel = actor->kernel;
    span_assign(&footprint->actor.span, actor->span);
    footprint->actor.device = actor->device;
    footprint->actor.stream = actor->stream;
    footprint->actor.past = actor->past;
    footprint->excuses = sanitizer->streams.excuses;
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
    const AddressRange *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->end > b->end) - (a->end < b->end);
}

/* False unless the new range starts within the last one, or right after it. */
static bool extend_last(RangeList *list, AddressRange range)
{
    AddressRange *last = list->ranges.count ? array_last(&list->ranges) : NULL;
    if (!last || range.start < last->start || range.start > last->end)
        return false;
    last->end = MAXIMUM(last->end, range.end);
    return true;
}

static void merge(RangeList *list)
{
    AddressRange *ranges = list->ranges.items;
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
    AddressRange range = {start, start + size};
    if (list->is_full || extend_last(list, range))
        return;
    heap_push(sanitizer->heap, &list->ranges, range);
    if (list->ranges.count == 2 * MAX_RANGES)
        merge(list);
}

/* The first part of `range` that a merged list covers, or an empty range. */
static AddressRange find_in(const RangeList *list, AddressRange range)
{
    int low = 0, high = list->ranges.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (list->ranges.items[middle].end <= range.start)
            low = middle + 1;
        else
            high = middle;
    }
    const AddressRange *found = low < list->ranges.count ? &list->ranges.items[low] : NULL;
    if (!found || found->start >= range.end)
        return (AddressRange){0};
    return (AddressRange){MAXIMUM(found->start, range.start), MINIMUM(found->end, range.end)};
}

static void describe_side(const Actor *actor, Use use, StreamSide *side)
{
    side->kind = actor->kind;
    side->mode = use == USE_READ ? MODE_READ : use == USE_ATOMIC ? MODE_UPDATE : MODE_WRITE;
    side->kernel = actor->kernel;
    side->line = span_line(actor->span);
    side->stream = actor->stream;
}

static void describe_range(const Memory *memory, AddressRange range, StreamRace *race)
{
    const Allocation *allocation = memory_find(memory, range.start);
    if (!allocation)
        return;
    uint64_t unit = allocation->element ? MAXIMUM(allocation->element->size, 1) : 1;
    race->name = allocation->name;
    race->made_line = users_line(allocation->made_at);
    race->indexing = allocation->element ? INDEXED_BY_ELEMENT : INDEXED_BY_BYTE;
    race->first = (range.start - allocation->address) / unit;
    race->last = (MINIMUM(range.end - allocation->address, allocation->size) - 1) / unit;
}

/* Where the calls have no lines, a kernel's is the nearest. */
static Span place_of(const Actor *actor, const Actor *other)
{
    const Function *kernel = actor->kernel ? actor->kernel : other->kernel;
    return actor->span.source || !kernel ? actor->span : kernel->span;
}

typedef struct {
    Use earlier, later;
} Clash;

/* Two writes clash only if both change the bytes, since writing the same value twice does no harm.
 */
static const Clash clashes[] = {
    {USE_WRITE, USE_READ},    {USE_READ, USE_WRITE},  {USE_WRITE, USE_ATOMIC},
    {USE_ATOMIC, USE_WRITE},  {USE_ATOMIC, USE_READ}, {USE_READ, USE_ATOMIC},
    {USE_CHANGE, USE_CHANGE},
};

static void report(Sanitizer *sanitizer, const Actor *earlier, const Actor *later, Clash clash,
                   AddressRange range)
{
    FindingKey key = {
        .kind = FINDING_RACE, .span = place_of(later, earlier), .other = earlier->span};
    Finding *finding = finding_add(sanitizer, &key, FOUND_STREAM_RACE);
    if (!finding)
        return;
    finding->device = earlier->device;
    finding->cycle = sanitizer->streams.last_end;
    describe_side(earlier, clash.earlier, &finding->stream_race.earlier);
    describe_side(later, clash.later, &finding->stream_race.later);
    describe_range(sanitizer->memory, range, &finding->stream_race);
}

/* Only the earlier one need be merged. */
static void compare(Sanitizer *sanitizer, const Footprint *earlier, const Footprint *later)
{
    if (!earlier || !later || !may_race(sanitizer, earlier, later))
        return;
    for (const Clash *clash = clashes; clash < clashes + COUNT_OF(clashes); clash++) {
        array_each (range, &later->lists[clash->later].ranges) {
            AddressRange both = find_in(&earlier->lists[clash->earlier], *range);
            if (both.end) {
                report(sanitizer, &earlier->actor, &later->actor, *clash, both);
                return;
            }
        }
    }
}

void footprint_end(Sanitizer *sanitizer, Footprint *footprint, Cycle now)
{
    assert(footprint->actor.kind != ACTOR_HOST);
    sanitizer->streams.last_end = now;
    for (Use use = 0; use < USE_COUNT; use++)
        merge(&footprint->lists[use]);
    for (int i = 0; i < PAST_OPERATIONS; i++) {
        compare(sanitizer, sanitizer->streams.footprints[i], footprint);
        compare(sanitizer, footprint, sanitizer->streams.footprints[i]);
    }
    for (int i = 0; i < HOST_LINES; i++)
        compare(sanitizer, footprint, sanitizer->streams.host_footprints[i]);
    Footprint **place =
        &sanitizer->streams.footprints[footprint->actor.past.serial % PAST_OPERATIONS];
    footprint_free(sanitizer, *place);
    *place = footprint;
}

void footprints_place_host(Sanitizer *sanitizer, Predecessors past)
{
    /* Before the first operation there is none to wait for. */
    if (past.serial + 1 < PAST_OPERATIONS)
        past.ended |= UINT64_MAX << (past.serial + 1);
    sanitizer->streams.host_past = past;
}

bool footprints_concern_host(const Sanitizer *sanitizer)
{
    return sanitizer->streams.host_past.ended != UINT64_MAX;
}

/* A loop on the host adds to one footprint, for as long as it waits for nothing new. */
static Footprint *host_footprint(Sanitizer *sanitizer, const Actor *actor)
{
    for (int i = 0; i < HOST_LINES; i++) {
        Footprint *known = sanitizer->streams.host_footprints[i];
        if (known && known->actor.span.line == actor->span.line &&
            known->actor.span.source == actor->span.source &&
            known->excuses == sanitizer->streams.excuses &&
            memcmp(&known->actor.past, &actor->past, sizeof(Predecessors)) == 0)
            return known;
    }
    Footprint **place = &sanitizer->streams.host_footprints[sanitizer->streams.next_host_footprint];
    sanitizer->streams.next_host_footprint =
        (sanitizer->streams.next_host_footprint + 1) % HOST_LINES;
    footprint_free(sanitizer, *place);
    return *place = footprint_begin(sanitizer, actor);
}

/* The access is compared now with the operations that have ended, and kept for the others. */
void footprints_add_host(Sanitizer *sanitizer, Span span, Address start, uint64_t size,
                         bool is_write)
{
    Predecessors past = sanitizer->streams.host_past;
    AddressRange range = {start, start + size};
    Footprint access = {
        .actor = {.kind = ACTOR_HOST, .span = span, .device = NONE, .stream = NONE, .past = past},
        .excuses = sanitizer->streams.excuses};
    Footprint *kept = host_footprint(sanitizer, &access.actor);
    for (Use use = is_write ? USE_WRITE : USE_READ; use <= (is_write ? USE_CHANGE : USE_READ);
         use++) {
        footprint_add(sanitizer, kept, use, start, size);
        access.lists[use].ranges.items = &range;
        access.lists[use].ranges.count = 1;
    }
    each_lane (back, ~past.ended)
        compare(sanitizer,
                sanitizer->streams.footprints[(past.serial - (int64_t)back) % PAST_OPERATIONS],
                &access);
}
