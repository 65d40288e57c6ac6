/* Tells the sanitizer which bytes each operation touches, and what happens before it (order.c).
 * The sanitizer reports two that clash if neither happens before the other. */
#include "system/streams/races.h"

#include "sanitizer/operations.h"

/* Without streams, and without memory that the host can reach too, everything is in order. A
 * stream that is made later can race with what runs now. */
bool streams_can_race(const Streams *streams)
{
    const Program *program = streams->hardware->options->program;
    if (streams->created.count || streams->has_far_memory)
        return true;
    array_each (service, &program->services)
        if (string_equal(*service, "cudaStreamCreate"))
            return true;
    array_each (symbol, &program->symbols)
        if (symbol->is_managed)
            return true;
    return false;
}

/* NULL where there is nothing to check. */
static Footprint *begin(Streams *streams, StreamOperation *operation, Actor actor)
{
    Hardware *hardware = streams->hardware;
    if (!hardware->sanitizer || !streams_can_race(streams))
        return NULL;
    if (!hardware->options->script && !actor.span.source)
        actor.span = operation->activity.span;
    actor.stream = operation->activity.stream;
    actor.chain = operation->chain;
    actor.time = operation->time;
    actor.past = &operation->past;
    return operation->footprint = operation_begin(hardware->sanitizer, &actor);
}

void races_begin_stretch(Streams *streams, const HostThread *thread)
{
    Hardware *hardware = streams->hardware;
    if (!hardware->sanitizer)
        return;
    StreamOperation *callback = thread == &hardware->host.main ? NULL : streams->callback;
    if (callback && !callback->footprint) {
        const Function *function =
            &hardware->options->program->functions.items[callback->callback.function];
        begin(streams, callback,
              (Actor){.kind = ACTOR_CALLBACK,
                      .function = function,
                      .span = function->span,
                      .device = NONE});
    }
    host_stretch_begin(hardware->sanitizer, callback ? callback->footprint : NULL,
                       &streams->host.past, streams->front.count > 0);
}

void races_end_stretch(Streams *streams)
{
    if (streams->hardware->sanitizer)
        host_stretch_end(streams->hardware->sanitizer);
}

void races_begin_launch(Streams *streams, StreamOperation *operation)
{
    Launch *launch = &operation->activity.run->launch;
    launch->observer_data = begin(streams, operation,
                                  (Actor){.kind = ACTOR_LAUNCH,
                                          .function = launch->kernel,
                                          .device = operation->activity.device});
}

/* An operation's past includes that of the one before it, so the first of each stream will do. */
static void retire(Streams *streams)
{
    ARRAY(const VectorClock *) pasts = {0};
    LogicalTime oldest = INT64_MAX;
    array_push(&pasts, &streams->host.past);
    array_each (first, &streams->front) {
        if (!(*first)->time)
            continue; /* What a wait for several streams queues has no footprint. */
        array_push(&pasts, &(*first)->past);
        oldest = MINIMUM(oldest, (*first)->time);
    }
    operations_retire(streams->hardware->sanitizer, pasts.items, pasts.count, oldest);
    array_free(&pasts);
}

void races_end_operation(Streams *streams, StreamOperation *operation)
{
    Hardware *hardware = streams->hardware;
    if (!hardware->sanitizer)
        return;
    retire(streams);
    if (operation->footprint)
        operation_end(hardware->sanitizer, operation->footprint, this_cycle(hardware));
    if (hardware->devices[operation->activity.device].sticky_error)
        operations_forget(hardware->sanitizer);
    operation->footprint = NULL;
    if (operation->kind == OPERATION_LAUNCH)
        operation->activity.run->launch.observer_data = NULL;
}

/* From the first byte that differs to the last, since copies of chunks may share their edges. */
static void add_change(Streams *streams, const StreamOperation *operation, Footprint *footprint,
                       Address to, Address from)
{
    enum { PIECE_BYTES = 4096 };
    const Memory *memory = streams->hardware->memory;
    int device = operation->transfer.symbol_device;
    uint64_t width = operation->transfer.shape.width, start = width, end = 0;
    uint8_t old[PIECE_BYTES], new[PIECE_BYTES];
    memset(new, operation->transfer.fill_value, MINIMUM(width, sizeof new));
    for (uint64_t done = 0; done < width; done += PIECE_BYTES) {
        uint64_t first = 0, size = MINIMUM(width - done, PIECE_BYTES);
        if (!memory_read(memory, device, to + done, old, size) ||
            (from && !memory_read(memory, device, from + done, new, size)))
            return;
        if (memcmp(old, new, size) == 0)
            continue;
        while (old[first] == new[first])
            first++;
        while (old[size - 1] == new[size - 1])
            size--;
        start = MINIMUM(start, done + first);
        end = done + size;
    }
    if (start < end)
        footprint_add(streams->hardware->sanitizer, footprint, USE_CHANGE, to + start, end - start);
}

void races_add_transfer(Streams *streams, StreamOperation *operation)
{
    Sanitizer *sanitizer = streams->hardware->sanitizer;
    const CopyShape *shape = &operation->transfer.shape;
    Footprint *footprint = begin(streams, operation,
                                 (Actor){.kind = shape->from.address ? ACTOR_COPY : ACTOR_MEMSET,
                                         .device = operation->transfer.symbol_device});
    if (!footprint)
        return;
    for (uint64_t row = 0; row < shape->height * shape->depth; row++) {
        uint64_t y = row % shape->height, z = row / shape->height;
        Address to = row_address(&shape->to, y, z), from = row_address(&shape->from, y, z);
        if (from)
            footprint_add(sanitizer, footprint, USE_READ, from, shape->width);
        footprint_add(sanitizer, footprint, USE_WRITE, to, shape->width);
        add_change(streams, operation, footprint, to, from);
    }
}
