/* Streams: queues of operations that run in order. Only the first of each is ever looked at.
 *
 * A device's default stream has CUDA's legacy meaning: its work waits for all earlier work of the
 * device's other streams, and theirs waits for it, unless they were made non-blocking. */
#include "system/streams/queue.h"

#include "system/streams/order.h"
#include "system/streams/races.h"

Stream *stream_new(Streams *streams, int number)
{
    Stream *stream = heap_allocate(streams->heap, sizeof *stream);
    stream->device = streams->hardware->host.current_device;
    stream->number = number;
    heap_push(streams->heap, &streams->created, stream);
    return stream;
}

static void activity_clear(Activity *activity, int device)
{
    activity->device = device;
    activity->peer = NONE;
    activity->called = activity->returned = NEVER;
    activity->start = activity->moving = activity->end = NEVER;
    activity->staging_start = activity->staging_end = NEVER;
}

void activity_begin(Streams *streams, Activity *activity, ActivityKind kind, int device)
{
    activity_clear(activity, device);
    activity->kind = kind;
    heap_push(streams->heap, &streams->activities, activity);
}

void operation_show(Streams *streams, StreamOperation *operation, ActivityKind kind)
{
    Activity *activity = &operation->activity;
    activity_begin(streams, activity, kind, activity->device);
    span_assign(&activity->span, streams->hardware->host.call_span);
    activity->called = this_cycle(streams->hardware);
    streams->host.calling = activity;
}

void operation_follow(Streams *streams, StreamOperation *operation, StreamOperation *earlier)
{
    /* The edge counts for happens-before even if there is nothing left to wait for. */
    operation_happens_after(streams, operation, earlier);
    if (is_unfinished(earlier))
        heap_push(streams->heap, &operation->after, earlier);
}

static StreamOperation *operation_new(Streams *streams, OperationKind kind, int device)
{
    StreamOperation *operation = heap_allocate(streams->heap, sizeof *operation);
    activity_clear(&operation->activity, device);
    operation->kind = kind;
    operation->stream_device = device;
    operation->serial = streams->operation_count++;
    operation->arrives = operation->due = this_cycle(streams->hardware);
    return operation;
}

static void follow_streams(Streams *streams, StreamOperation *operation, int device,
                           bool also_non_blocking)
{
    array_each (stream, &streams->created)
        if ((*stream)->device == device && (also_non_blocking || !(*stream)->is_non_blocking))
            operation_follow(streams, operation, (*stream)->last);
}

void follow_device(Streams *streams, StreamOperation *operation, int device)
{
    StreamOperation *last = streams->devices[device].default_stream.last;
    operation_follow(streams, operation, last == operation ? NULL : last);
    follow_streams(streams, operation, device, true);
}

/* See Script.instant_launches. */
static bool is_instant(const Streams *streams, OperationKind kind)
{
    const Script *script = streams->hardware->options->script;
    return kind == OPERATION_LAUNCH && script && script->instant_launches;
}

StreamOperation *operation_add(Streams *streams, Stream *stream, OperationKind kind, double host_us)
{
    assert(stream->device >= 0 && stream->device < streams->machine->gpu_count);
    Stream *default_stream = &streams->devices[stream->device].default_stream;
    StreamOperation *operation = operation_new(streams, kind, stream->device);
    operation->activity.stream = stream->number;
    if (!is_instant(streams, kind)) {
        host_spend(streams->hardware, host_us);
        operation->arrives = operation->due =
            (Cycle)streams->hardware->host.main.clock +
            machine_cycles(streams->machine, streams->machine->pcie.latency_us);
    }
    /* A non-blocking stream escapes the default stream, but not a blocking copy between GPUs. */
    if (stream == default_stream)
        follow_streams(streams, operation, stream->device, false);
    else if (!stream->is_non_blocking)
        operation_follow(streams, operation, default_stream->last);
    else
        operation_follow(streams, operation, streams->devices[stream->device].peer_copy);

    StreamOperation *last = stream->last;
    operation_happens_in(streams, operation, stream);
    if (last && last->phase != PHASE_DONE)
        last->next = operation;
    else
        heap_push(streams->heap, &streams->front, operation);
    stream->last = operation;
    return operation;
}

/* A marker outside every stream, which ends as soon as the streams that it follows have. */
static StreamOperation *join_streams(Streams *streams, int device, bool also_non_blocking)
{
    host_happens_after_streams(streams, device, also_non_blocking);
    bool is_busy = false;
    array_each (operation, &streams->front)
        is_busy |= (*operation)->stream_device == device;
    if (!is_busy)
        return NULL;
    StreamOperation *join = operation_new(streams, OPERATION_MARKER, device);
    operation_follow(streams, join, streams->devices[device].default_stream.last);
    follow_streams(streams, join, device, also_non_blocking);
    if (join->after.count > 1) {
        heap_push(streams->heap, &streams->front, join);
        return join;
    }
    /* With at most one thing to wait for, the caller can wait for that itself. The marker is taken
     * back, so that a loop of waits does not fill the heap. */
    StreamOperation *only = join->after.count ? join->after.items[0] : NULL;
    heap_release_array(streams->heap, &join->after);
    heap_release_array(streams->heap, &join->past);
    heap_release(streams->heap, join, sizeof *join);
    streams->operation_count--;
    return only;
}

StreamOperation *stream_unfinished(Streams *streams, Stream *stream)
{
    if (stream == &streams->devices[stream->device].default_stream)
        return join_streams(streams, stream->device, false);
    host_happens_after(streams, stream->last);
    return is_unfinished(stream->last) ? stream->last : NULL;
}

StreamOperation *device_unfinished(Streams *streams, int device)
{
    return join_streams(streams, device, true);
}

void operation_finish(Streams *streams, StreamOperation *operation, Cycle end)
{
    assert(is_unfinished(operation));
    array_each (earlier, &operation->after)
        operation_happens_after(streams, operation, *earlier);
    races_end_operation(streams, operation);
    if (operation->next)
        operation_happens_after(streams, operation->next, operation);
    operation->phase = PHASE_DONE;
    /* A marker or a dropped operation skipped phases, whose cycles are still NEVER. */
    operation->activity.start = MINIMUM(operation->activity.start, end);
    operation->activity.moving = MINIMUM(operation->activity.moving, end);
    operation->activity.end = end;
    heap_release_array(streams->heap, &operation->after);
    if (operation->engine && *operation->engine == operation)
        *operation->engine = NULL;

    int index = 0;
    while (index < streams->front.count && streams->front.items[index] != operation)
        index++;
    assert(index < streams->front.count); /* Only the first of a stream can end. */
    if (operation->next)
        streams->front.items[index] = operation->next;
    else
        array_remove(&streams->front, index);
    /* Any queued operation may have waited for this one or for its engine, so all look again. */
    array_each (other, &streams->front)
        if ((*other)->phase == PHASE_QUEUED)
            (*other)->due = MAXIMUM((*other)->arrives, this_cycle(streams->hardware));
    host_wake(streams, operation);
}
