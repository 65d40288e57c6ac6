/* A footprint is compared with the others as it ends. It is then kept until it lies in the past of
 * the host and of all queued work. In each chain, those that it can race with come last. */
#include "sanitizer/operations.h"

#include "sanitizer/findings.h"
#include "sanitizer/state.h"

enum {
    MAX_KEPT = 1 << 13, /* In one chain. Each new footprint may be compared with all. */
    MAX_LOOK_BACK = 16, /* How many operations a loop may hold, for its repeats to be noticed. */
};

LogicalTime operation_called(Sanitizer *sanitizer, ChainId chain, bool is_callback,
                             VectorClock *past)
{
    sanitizer->operations.has_callbacks |= is_callback;
    /* The first is not at tick 2, since what comes before it must not be at 0. */
    sanitizer->operations.now = MAXIMUM(sanitizer->operations.now, 1);
    LogicalTime time = sanitizer->operations.now += TICKS_AN_OPERATION;
    clock_set(sanitizer->heap, past, HOST_CHAIN, time - 1);
    clock_set(sanitizer->heap, past, chain, time);
    return time;
}

void past_join(Sanitizer *sanitizer, VectorClock *past, const VectorClock *other)
{
    clock_join(sanitizer->heap, past, other, sanitizer->operations.forgotten);
}

static ChainHistory *history_of(Sanitizer *sanitizer, ChainId chain)
{
    array_each (history, &sanitizer->operations.histories)
        if (history->chain == chain)
            return history;
    heap_push(sanitizer->heap, &sanitizer->operations.histories, (ChainHistory){.chain = chain});
    return array_last(&sanitizer->operations.histories);
}

/* The index of the first footprint that does not lie in `past`. */
static int first_after(const ChainHistory *history, const VectorClock *past)
{
    LogicalTime known = clock_time(past, history->chain);
    int low = 0, high = history->footprints.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (history->footprints.items[middle]->actor.time <= known)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void drop_footprints(Heap *heap, ChainHistory *history, int first, int count)
{
    if (count == 0)
        return;
    Footprint **items = history->footprints.items + first;
    for (int i = 0; i < count; i++)
        footprint_free(heap, items[i]);
    history->footprints.count -= count;
    memmove(items, items + count,
            (size_t)(history->footprints.count - first) * sizeof(Footprint *));
}

/* Release and acquire. Returns whether the reader learnt anything. */
static bool acquire_from(Sanitizer *sanitizer, Footprint *reader, Footprint *writer)
{
    ChainId chain = writer->actor.chain;
    LogicalTime known = clock_time(reader->actor.past, chain);
    LogicalTime released =
        known < writer->actor.time ? footprint_hears(sanitizer->heap, reader, writer) : 0;
    if (released <= known)
        return false;
    bool hands_over_work = released > writer->actor.time - TICKS_AN_OPERATION;
    if (hands_over_work && reader->handover.takes_roughly)
        finding_add_unchecked(sanitizer, UNCHECKED_HANDOVER, reader->actor.span, 0);
    past_join(sanitizer, reader->actor.past, writer->actor.past);
    clock_set(sanitizer->heap, reader->actor.past, chain, released);
    return released > sanitizer->operations.forgotten;
}

static bool listens(const Footprint *footprint)
{
    return !byte_set_is_empty(&footprint->uses[USE_POLL]) ||
           !byte_set_is_empty(&footprint->uses[USE_ACQUIRE]);
}

static bool acquire_from_all(Sanitizer *sanitizer, Footprint *reader)
{
    bool has_learnt = false;
    if (!listens(reader))
        return false;
    array_each (writer, &sanitizer->operations.running)
        has_learnt |= acquire_from(sanitizer, reader, *writer);
    array_each (history, &sanitizer->operations.histories)
        for (int i = first_after(history, reader->actor.past); i < history->footprints.count; i++)
            has_learnt |= acquire_from(sanitizer, reader, history->footprints.items[i]);
    return has_learnt;
}

/* The writer of a flag may still be running, and have waited for a flag itself. */
static void acquire(Sanitizer *sanitizer, Footprint *reader)
{
    for (bool has_learnt = listens(reader); has_learnt;) {
        has_learnt = false;
        array_each (other, &sanitizer->operations.running)
            if (*other != reader)
                has_learnt |= acquire_from_all(sanitizer, *other);
    }
    acquire_from_all(sanitizer, reader);
}

static void compare_with_ended(Sanitizer *sanitizer, Footprint *footprint)
{
    footprint->ended = ++sanitizer->operations.steps;
    array_each (history, &sanitizer->operations.histories) {
        if (history->chain == footprint->actor.chain)
            continue;
        if (clock_time(footprint->actor.past, history->chain) < history->lost)
            finding_add_unchecked(sanitizer, UNCHECKED_OLD_OPERATIONS, footprint->actor.span,
                                  MAX_KEPT);
        for (int i = first_after(history, footprint->actor.past); i < history->footprints.count;
             i++)
            footprint_compare(sanitizer, history->footprints.items[i], footprint);
    }
}

static void keep(Sanitizer *sanitizer, ChainHistory *history, Footprint *footprint)
{
    if (history->footprints.count == MAX_KEPT) {
        history->lost = history->footprints.items[MAX_KEPT / 2 - 1]->actor.time;
        drop_footprints(sanitizer->heap, history, 0, MAX_KEPT / 2);
    }
    heap_push(sanitizer->heap, &history->footprints, footprint);
}

Footprint *operation_begin(Sanitizer *sanitizer, const Actor *actor)
{
    Footprint *footprint = footprint_new(sanitizer->heap, actor);
    footprint->began = ++sanitizer->operations.steps;
    heap_push(sanitizer->heap, &sanitizer->operations.running, footprint);
    return footprint;
}

/* Whatever races with the last round of a loop, and ends later, races with this round too. */
static void drop_repeated(Heap *heap, ChainHistory *history, Footprint *footprint)
{
    int count = history->footprints.count;
    for (int i = count - 1; i >= MAXIMUM(count - MAX_LOOK_BACK, 0); i--) {
        if (footprint_repeats(heap, footprint, history->footprints.items[i])) {
            drop_footprints(heap, history, i, 1);
            return;
        }
    }
}

void operation_end(Sanitizer *sanitizer, Footprint *footprint, Cycle now)
{
    OperationShadow *shadow = &sanitizer->operations;
    int index = 0;
    while (shadow->running.items[index] != footprint)
        index++;
    array_remove(&shadow->running, index);
    shadow->last_end = now;
    acquire(sanitizer, footprint);
    compare_with_ended(sanitizer, footprint);
    ChainHistory *history = history_of(sanitizer, footprint->actor.chain);
    drop_repeated(sanitizer->heap, history, footprint);
    keep(sanitizer, history, footprint);
}

void operations_retire(Sanitizer *sanitizer, const VectorClock *const *pasts, int count,
                       LogicalTime oldest)
{
    OperationShadow *shadow = &sanitizer->operations;
    oldest = MINIMUM(oldest, shadow->now);
    for (int i = shadow->histories.count - 1; i >= 0; i--) {
        ChainHistory *history = &shadow->histories.items[i];
        int retired = history->footprints.count;
        /* The first past is the host's, whose own lines are all behind it. */
        for (int past = history->chain == HOST_CHAIN; past < count && retired > 0; past++)
            retired = MINIMUM(retired, first_after(history, pasts[past]));
        drop_footprints(sanitizer->heap, history, 0, retired);
        if (history->footprints.count > 0) {
            oldest = MINIMUM(oldest, history->footprints.items[0]->actor.time);
        } else {
            heap_release_array(sanitizer->heap, &history->footprints);
            array_remove(&shadow->histories, i);
        }
    }
    shadow->forgotten = MAXIMUM(oldest - TICKS_AN_OPERATION, 0);
}

void operations_forget(Sanitizer *sanitizer)
{
    array_each (history, &sanitizer->operations.histories)
        drop_footprints(sanitizer->heap, history, 0, history->footprints.count);
}

void host_stretch_begin(Sanitizer *sanitizer, Footprint *callback, VectorClock *past, bool is_busy)
{
    OperationShadow *shadow = &sanitizer->operations;
    shadow->callback = callback;
    shadow->host_past = past;
    shadow->host_can_race = shadow->is_busy = is_busy;
    array_each (history, &shadow->histories)
        shadow->host_can_race |=
            history->chain != HOST_CHAIN && first_after(history, past) < history->footprints.count;
}

/* A long loop adds to one footprint, for as long as the host calls and learns nothing new. */
static void keep_host_line(Sanitizer *sanitizer, Footprint *line)
{
    Heap *heap = sanitizer->heap;
    ChainHistory *history = history_of(sanitizer, HOST_CHAIN);
    past_join(sanitizer, &line->own_past, line->actor.past);
    line->actor.past = &line->own_past;
    for (int i = history->footprints.count - 1; i >= 0; i--) {
        Footprint *known = history->footprints.items[i];
        if (known->actor.time != line->actor.time ||
            !clock_equal(&known->own_past, &line->own_past))
            break;
        if (known->actor.span.line == line->actor.span.line) {
            for (Use use = 0; use < USE_COUNT; use++)
                byte_set_absorb(heap, &known->uses[use], &line->uses[use]);
            footprint_free(heap, line);
            return;
        }
    }
    keep(sanitizer, history, line);
}

void host_stretch_end(Sanitizer *sanitizer)
{
    OperationShadow *shadow = &sanitizer->operations;
    bool has_released = false;
    array_each (line, &shadow->host_lines) {
        has_released |= !byte_set_is_empty(&(*line)->uses[USE_RELEASE]);
        acquire(sanitizer, *line);
        compare_with_ended(sanitizer, *line);
        if (shadow->is_busy)
            keep_host_line(sanitizer, *line);
        else
            footprint_free(sanitizer->heap, *line);
    }
    shadow->host_lines.count = 0;
    /* A flag hands over what came before it, and no more. */
    shadow->now += has_released;
}

static Footprint *host_line(Sanitizer *sanitizer, Span span)
{
    OperationShadow *shadow = &sanitizer->operations;
    array_each (line, &shadow->host_lines)
        if ((*line)->actor.span.line == span.line && (*line)->actor.span.source == span.source)
            return *line;
    Footprint *line = footprint_new(sanitizer->heap, &(Actor){.kind = ACTOR_HOST,
                                                              .span = span,
                                                              .device = NONE,
                                                              .stream = NONE,
                                                              .chain = HOST_CHAIN,
                                                              .time = shadow->now + 1,
                                                              .past = shadow->host_past});
    line->began = ++shadow->steps;
    heap_push(sanitizer->heap, &shadow->host_lines, line);
    return line;
}

/* The accesses of a stretch are compared together, except that a poll or a flag parts them. */
void host_stretch_add(Sanitizer *sanitizer, Span span, Use use, Address start, uint64_t size)
{
    OperationShadow *shadow = &sanitizer->operations;
    assert(shadow->host_can_race);
    if (shadow->callback) {
        footprint_add(sanitizer, shadow->callback, use, start, size);
        return;
    }
    bool is_signal = use == USE_FLAG || use >= USE_POLL;
    if (is_signal != shadow->host_is_signalling)
        host_stretch_end(sanitizer);
    shadow->host_is_signalling = is_signal;
    footprint_add(sanitizer, host_line(sanitizer, span), use, start, size);
}

void host_stretch_add_bytes(Sanitizer *sanitizer, Span span, Address start, uint64_t size,
                            bool is_write)
{
    if (!sanitizer->operations.host_can_race)
        return;
    const Allocation *allocation = memory_find(sanitizer->memory, start);
    if (!allocation || allocation->kind == MEMORY_HOST)
        return;
    host_stretch_add(sanitizer, span, is_write ? USE_WRITE : USE_READ, start, size);
    if (is_write)
        host_stretch_add(sanitizer, span, USE_CHANGE, start, size);
}
