/* Tells the sanitizer what the streams' operations touch, and what the program has put in order.
 *
 * An operation comes after those that it follows in the queue, and after all whose end the host had
 * waited for, or asked about, when it made the call. Having ended in time by chance is not enough.
 */
#include "system/state.h"

void host_learn(System *system, const Operation *ended)
{
    if (ended)
        past_join(&system->state->host_past, ended->past);
}

void host_learn_streams(System *system, int device, bool also_non_blocking)
{
    State *state = system->state;
    if (!state->sanitizer)
        return;
    host_learn(system, state->devices[device].default_stream.last);
    array_each (stream, &state->streams)
        if ((*stream)->device == device && (also_non_blocking || !(*stream)->is_non_blocking))
            host_learn(system, (*stream)->last);
}

/* A callback is in order with its stream, and may tell the host of that in ways that are unseen. */
void check_host_stretch(System *system, const HostThread *thread)
{
    const State *state = system->state;
    if (!state->sanitizer)
        return;
    bool is_in_order = thread != &state->host || state->operation_count == 0;
    Past past = {MAXIMUM(state->operation_count - 1, 0), is_in_order ? UINT64_MAX : 0};
    past_join(&past, state->host_past);
    footprints_place_host(state->sanitizer, past);
    if (thread != &state->host)
        footprints_excuse(state->sanitizer);
}

/* Without streams, and without memory that the host can reach too, everything is in order. */
static bool can_race(const System *system)
{
    bool has_managed_variable = false;
    array_each (symbol, &system->options.program->symbols)
        has_managed_variable |= symbol->is_managed;
    return system->state->streams.count || system->state->has_far_memory || has_managed_variable;
}

/* After a kernel's fault, the calls that would wait for the GPU return at once. */
static bool has_failed(const System *system, const Operation *operation)
{
    return system->state->devices[operation->activity.device].sticky_error;
}

/* NULL where there is nothing to check. */
static Footprint *begin(System *system, const Operation *operation, const char *name)
{
    const State *state = system->state;
    const Activity *activity = &operation->activity;
    if (!state->sanitizer || !can_race(system) || has_failed(system, operation))
        return NULL;
    Task task = {name,
                 activity->run ? activity->run->launch.kernel : NULL,
                 system->options.script ? (Span){0} : activity->span,
                 activity->device,
                 activity->stream,
                 operation->past};
    return footprint_begin(state->sanitizer, &task);
}

void check_launch_start(System *system, Operation *operation)
{
    operation->activity.run->launch.footprint = begin(system, operation, "the launch of ");
}

void check_launch_end(System *system, Operation *operation)
{
    Launch *launch = &operation->activity.run->launch;
    if (launch->footprint && has_failed(system, operation))
        footprints_excuse(system->state->sanitizer);
    if (launch->footprint)
        footprint_end(system->state->sanitizer, launch->footprint, this_cycle(system));
    launch->footprint = NULL;
}

/* From the first byte that differs to the last, since copies of chunks may share their edges. */
static void add_change(System *system, const Operation *operation, Footprint *footprint, Address to,
                       Address from)
{
    enum { PIECE_BYTES = 4096 };
    const Memory *memory = system->state->memory;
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
        footprint_add(system->state->sanitizer, footprint, USE_CHANGE, to + start, end - start);
}

void check_transfer(System *system, const Operation *operation)
{
    Sanitizer *sanitizer = system->state->sanitizer;
    const Shape *shape = &operation->transfer.shape;
    bool is_shown = operation->activity.called != NEVER; /* Not so a copy within the host. */
    if (!sanitizer || !is_shown)
        return;
    /* CUDA may order even an asynchronous one with all the streams of both GPUs. */
    if (operation->activity.direction == DIRECTION_PEER && operation->activity.stream == 0) {
        footprints_excuse(sanitizer);
        return;
    }
    Footprint *footprint =
        begin(system, operation, shape->from.address ? "the copy" : "the memset");
    if (!footprint)
        return;
    for (uint64_t row = 0; row < shape->height * shape->depth; row++) {
        uint64_t y = row % shape->height, z = row / shape->height;
        Address to = row_address(&shape->to, y, z), from = row_address(&shape->from, y, z);
        if (from)
            footprint_add(sanitizer, footprint, USE_READ, from, shape->width);
        footprint_add(sanitizer, footprint, USE_WRITE, to, shape->width);
        add_change(system, operation, footprint, to, from);
    }
    footprint_end(sanitizer, footprint, this_cycle(system));
}
