/* Tells the sanitizer which bytes each operation touches, and what happens before it (order.c).
 * The sanitizer reports two that clash if neither happens before the other. */
#include "system/streams/races.h"

/* A callback is in order with its stream, and may tell the host of that in ways that are unseen. */
void races_place_host(Streams *streams, const HostThread *thread)
{
    Hardware *hardware = streams->hardware;
    if (!hardware->sanitizer)
        return;
    bool is_in_order = thread != &hardware->host.main || streams->operation_count == 0;
    /* Counted from the latest operation. For the main thread, only what it waited for has ended. */
    Predecessors past = {.serial = MAXIMUM(streams->operation_count - 1, 0),
                         .ended = is_in_order ? UINT64_MAX : 0};
    past_join(&past, streams->host.past);
    footprints_place_host(hardware->sanitizer, past);
    if (thread != &hardware->host.main)
        footprints_excuse(hardware->sanitizer);
}

/* Without streams, and without memory that the host can reach too, everything is in order. */
static bool can_race(const Streams *streams)
{
    bool has_managed_variable = false;
    array_each (symbol, &streams->hardware->options->program->symbols)
        has_managed_variable |= symbol->is_managed;
    return streams->created.count || streams->has_far_memory || has_managed_variable;
}

/* After a kernel's fault, the calls that would wait for the GPU return at once. */
static bool has_failed(const Streams *streams, const StreamOperation *operation)
{
    return streams->hardware->devices[operation->activity.device].sticky_error;
}

/* NULL where there is nothing to check. */
static Footprint *begin(Streams *streams, const StreamOperation *operation, ActorKind kind)
{
    Hardware *hardware = streams->hardware;
    const Activity *activity = &operation->activity;
    if (!hardware->sanitizer || !can_race(streams) || has_failed(streams, operation))
        return NULL;
    Actor actor = {.kind = kind,
                   .kernel = activity->run ? activity->run->launch.kernel : NULL,
                   .span = hardware->options->script ? (Span){0} : activity->span,
                   .device = activity->device,
                   .stream = activity->stream,
                   .past = operation->past};
    return footprint_begin(hardware->sanitizer, &actor);
}

void races_begin_launch(Streams *streams, StreamOperation *operation)
{
    operation->activity.run->launch.observer_data = begin(streams, operation, ACTOR_LAUNCH);
}

void races_end_launch(Streams *streams, StreamOperation *operation)
{
    Hardware *hardware = streams->hardware;
    Launch *launch = &operation->activity.run->launch;
    if (launch->observer_data && has_failed(streams, operation))
        footprints_excuse(hardware->sanitizer);
    if (launch->observer_data)
        footprint_end(hardware->sanitizer, launch->observer_data, this_cycle(hardware));
    launch->observer_data = NULL;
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

void races_add_transfer(Streams *streams, const StreamOperation *operation)
{
    Sanitizer *sanitizer = streams->hardware->sanitizer;
    const CopyShape *shape = &operation->transfer.shape;
    bool is_shown = operation->activity.called != NEVER; /* Not so a copy within the host. */
    if (!sanitizer || !is_shown)
        return;
    /* CUDA may order even an asynchronous one with all the streams of both GPUs. */
    if (operation->activity.direction == DIRECTION_PEER && operation->activity.stream == 0) {
        footprints_excuse(sanitizer);
        return;
    }
    Footprint *footprint =
        begin(streams, operation, shape->from.address ? ACTOR_COPY : ACTOR_MEMSET);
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
    footprint_end(sanitizer, footprint, this_cycle(streams->hardware));
}
