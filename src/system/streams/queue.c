/* Streams: queues of operations that run in order. Only the first of each is ever looked at.
 *
 * A device's default stream has CUDA's legacy meaning: its work waits for all earlier work of the
 * device's other streams, and theirs waits for it, unless they were made non-blocking. */
#include "system/state.h"

Stream *stream_new(System *system, int number)
{
    Stream *stream = heap_allocate(system->heap, sizeof *stream);
    stream->device = system->state->current_device;
    stream->number = number;
    heap_push(system->heap, &system->state->streams, stream);
    return stream;
}

static bool is_unfinished(const Operation *operation)
{
    return operation && operation->phase != PHASE_DONE;
}

static void activity_clear(Activity *activity, int device)
{
    activity->device = device;
    activity->peer = NONE;
    activity->called = activity->returned = NEVER;
    activity->start = activity->moving = activity->end = NEVER;
    activity->staging_start = activity->staging_end = NEVER;
}

void activity_begin(System *system, Activity *activity, ActivityKind kind, int device)
{
    activity_clear(activity, device);
    activity->kind = kind;
    heap_push(system->heap, &system->state->activities, activity);
}

void operation_show(System *system, Operation *operation, ActivityKind kind)
{
    Activity *activity = &operation->activity;
    activity_begin(system, activity, kind, activity->device);
    span_assign(&activity->span, system->state->call_span);
    activity->called = this_cycle(system);
    system->state->calling = activity;
}

void operation_follow(System *system, Operation *operation, Operation *earlier)
{
    if (earlier)
        past_join(&operation->past, earlier->past);
    if (is_unfinished(earlier))
        heap_push(system->heap, &operation->after, earlier);
}

static Operation *operation_new(System *system, OperationKind kind, int device)
{
    State *state = system->state;
    Operation *operation = heap_allocate(system->heap, sizeof *operation);
    activity_clear(&operation->activity, device);
    operation->kind = kind;
    operation->stream_device = device;
    operation->serial = state->operation_count++;
    operation->past = (Past){operation->serial, 1};
    past_join(&operation->past, state->host_past);
    operation->arrives = operation->due = this_cycle(system);
    return operation;
}

static void follow_streams(System *system, Operation *operation, int device, bool also_non_blocking)
{
    array_each (stream, &system->state->streams)
        if ((*stream)->device == device && (also_non_blocking || !(*stream)->is_non_blocking))
            operation_follow(system, operation, (*stream)->last);
}

void follow_device(System *system, Operation *operation, int device)
{
    Operation *last = system->state->devices[device].default_stream.last;
    operation_follow(system, operation, last == operation ? NULL : last);
    follow_streams(system, operation, device, true);
}

static bool is_instant(const System *system, OperationKind kind)
{
    const Script *script = system->options.script;
    return kind == OPERATION_LAUNCH && script && script->instant_launches;
}

Operation *operation_add(System *system, Stream *stream, OperationKind kind, double host_us)
{
    State *state = system->state;
    Stream *default_stream = &state->devices[stream->device].default_stream;
    Operation *operation = operation_new(system, kind, stream->device);
    operation->activity.stream = stream->number;
    if (!is_instant(system, kind)) {
        host_spend(system, host_us);
        operation->arrives = operation->due =
            (Cycle)state->host.clock +
            machine_cycles(system->machine, system->machine->pcie.latency_us);
    }
    if (stream == default_stream)
        follow_streams(system, operation, stream->device, false);
    else if (!stream->is_non_blocking)
        operation_follow(system, operation, default_stream->last);
    else
        operation_follow(system, operation, state->devices[stream->device].peer_copy);

    Operation *last = stream->last;
    if (last)
        past_join(&operation->past, last->past);
    if (last && last->phase != PHASE_DONE)
        last->next = operation;
    else
        heap_push(system->heap, &state->front, operation);
    stream->last = operation;
    return operation;
}

/* A marker outside every stream, which ends as soon as the streams that it follows have. */
static Operation *join_streams(System *system, int device, bool also_non_blocking)
{
    State *state = system->state;
    host_learn_streams(system, device, also_non_blocking);
    bool is_busy = false;
    array_each (operation, &state->front)
        is_busy |= (*operation)->stream_device == device;
    if (!is_busy)
        return NULL;
    Operation *join = operation_new(system, OPERATION_MARKER, device);
    operation_follow(system, join, state->devices[device].default_stream.last);
    follow_streams(system, join, device, also_non_blocking);
    if (join->after.count > 1) {
        heap_push(system->heap, &state->front, join);
        return join;
    }
    Operation *only = join->after.count ? join->after.items[0] : NULL;
    heap_release_array(system->heap, &join->after);
    heap_release(system->heap, join, sizeof *join);
    state->operation_count--;
    return only;
}

Operation *stream_unfinished(System *system, Stream *stream)
{
    if (stream == &system->state->devices[stream->device].default_stream)
        return join_streams(system, stream->device, false);
    host_learn(system, stream->last);
    return is_unfinished(stream->last) ? stream->last : NULL;
}

Operation *device_unfinished(System *system, int device)
{
    return join_streams(system, device, true);
}

Operation *queue_earliest(const System *system)
{
    Operation *earliest = NULL;
    array_each (item, &system->state->front) {
        Operation *operation = *item;
        if (!earliest || operation->due < earliest->due ||
            (operation->due == earliest->due && operation->serial < earliest->serial))
            earliest = operation;
    }
    return earliest;
}

void operation_finish(System *system, Operation *operation, Cycle end)
{
    State *state = system->state;
    if (operation->kind == OPERATION_LAUNCH)
        check_launch_end(system, operation);
    operation->phase = PHASE_DONE;
    operation->activity.start = MINIMUM(operation->activity.start, end);
    operation->activity.moving = MINIMUM(operation->activity.moving, end);
    operation->activity.end = end;
    heap_release_array(system->heap, &operation->after);
    if (operation->engine && *operation->engine == operation)
        *operation->engine = NULL;

    int index = 0;
    while (state->front.items[index] != operation)
        index++;
    if (operation->next)
        state->front.items[index] = operation->next;
    else
        array_remove(&state->front, index);
    array_each (other, &state->front)
        if ((*other)->phase == PHASE_QUEUED)
            (*other)->due = MAXIMUM((*other)->arrives, this_cycle(system));
    host_wake(system, operation);
}

static bool can_start(const Operation *operation)
{
    array_each (earlier, &operation->after)
        if (is_unfinished(*earlier))
            return false;
    return !operation->engine || !*operation->engine;
}

void operation_serve(System *system, Operation *operation)
{
    if (operation->phase == PHASE_QUEUED) {
        if (!can_start(operation)) {
            operation->due = NEVER;
            return;
        }
        if (operation->engine)
            *operation->engine = operation;
        operation->activity.start = this_cycle(system);
    }
    bool has_failed = system->state->devices[operation->activity.device].sticky_error;
    bool is_dropped = operation->phase == PHASE_QUEUED || operation->kind == OPERATION_LAUNCH;
    if (has_failed && is_dropped) {
        operation_finish(system, operation, this_cycle(system));
        return;
    }
    switch (operation->kind) {
    case OPERATION_MARKER: operation_finish(system, operation, this_cycle(system)); break;
    case OPERATION_TRANSFER: transfer_serve(system, operation); break;
    case OPERATION_LAUNCH: launch_serve(system, operation); break;
    case OPERATION_PREFETCH: prefetch_serve(system, operation); break;
    case OPERATION_CALLBACK: callback_start(system, operation); break;
    }
}
