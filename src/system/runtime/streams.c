/* Streams, events and callbacks. An event is a marker in a stream: its time is the marker's end. */
#include "system/runtime/call.h"
#include "system/streams/order.h"
#include "system/streams/queue.h"

enum {
    HANDLE_LEGACY = 1,
    HANDLE_PER_THREAD = 2,
    /* Handles count up from values at which no memory lies, and which a stray int seldom has. */
    FIRST_STREAM = 0x10000000,
    FIRST_EVENT = 0x20000000,
    GREATEST_PRIORITY = -5, /* An H100's; lower numbers come first. */
    /* Work in the default stream looks at every stream, so their number is bounded. */
    MAX_STREAMS = 1 << 16,
    MAX_EVENTS = 1 << 20, /* Handles are never reused, so that a stale one is recognised. */

    STREAM_NON_BLOCKING = 1,
    EVENT_DISABLE_TIMING = 2,
    EVENT_ALL_FLAGS = 7,
};

Stream *stream_of_handle(Runtime *runtime, uint64_t handle)
{
    /* Both 0 and cudaStreamLegacy mean the default stream. */
    if (handle <= HANDLE_LEGACY)
        return &runtime->streams->devices[runtime->hardware->host.current_device].default_stream;
    if (handle == HANDLE_PER_THREAD) {
        Stream **own = &runtime->thread_streams[runtime->hardware->host.current_device];
        if (!*own)
            *own = stream_new(runtime->streams, runtime->streams->created.count + 1);
        return *own;
    }
    bool exists = handle - FIRST_STREAM < (uint64_t)runtime->streams->created.count;
    if (exists && !runtime->streams->created.items[handle - FIRST_STREAM]->is_destroyed)
        return runtime->streams->created.items[handle - FIRST_STREAM];
    refuse(runtime, CUDA_INVALID_HANDLE,
           exists ? "the stream has been destroyed"
                  : "the stream does not come from cudaStreamCreate");
    return NULL;
}

static Event *event_of_handle(Runtime *runtime, uint64_t handle)
{
    bool exists = handle - FIRST_EVENT < (uint64_t)runtime->events.count;
    if (exists && !runtime->events.items[handle - FIRST_EVENT].is_destroyed)
        return &runtime->events.items[handle - FIRST_EVENT];
    refuse(runtime, CUDA_INVALID_HANDLE,
           exists ? "the event has been destroyed"
                  : "the event does not come from cudaEventCreate");
    return NULL;
}

/* (cudaStream_t *stream, unsigned flags, int priority) */
static CudaError stream_create(Runtime *runtime, const uint64_t *arguments)
{
    int index = runtime->streams->created.count;
    if (arguments[1] > STREAM_NON_BLOCKING)
        return refuse(runtime, CUDA_INVALID_VALUE, "%d is not a stream's flag", (int)arguments[1]);
    if (index >= MAX_STREAMS)
        return refuse(runtime, CUDA_OUT_OF_MEMORY, "a program may make %d streams", MAX_STREAMS);
    Stream *stream = stream_new(runtime->streams, index + 1);
    stream->is_non_blocking = arguments[1];
    stream->priority = CLAMP((int)arguments[2], GREATEST_PRIORITY, 0);
    return give_word(runtime, arguments[0], FIRST_STREAM + (uint64_t)index);
}

static CudaError stream_destroy(Runtime *runtime, const uint64_t *arguments)
{
    if (arguments[0] <= HANDLE_PER_THREAD)
        return refuse(runtime, CUDA_INVALID_HANDLE, "the default stream cannot be destroyed");
    Stream *stream = stream_of_handle(runtime, arguments[0]);
    if (stream)
        stream->is_destroyed = true;
    return stream ? CUDA_SUCCESS : CUDA_INVALID_HANDLE;
}

static CudaError stream_synchronize(Runtime *runtime, const uint64_t *arguments)
{
    Stream *stream = stream_of_handle(runtime, arguments[0]);
    if (stream)
        host_retry_after(runtime->streams, stream_unfinished(runtime->streams, stream));
    return stream ? CUDA_SUCCESS : CUDA_INVALID_HANDLE;
}

static CudaError stream_query(Runtime *runtime, const uint64_t *arguments)
{
    const Stream *stream = stream_of_handle(runtime, arguments[0]);
    if (!stream)
        return CUDA_INVALID_HANDLE;
    bool is_busy = is_unfinished(stream->last);
    /* The default stream is busy too while any stream that it would wait for is. */
    array_each (other, &runtime->streams->created)
        is_busy |= stream->number == 0 && (*other)->device == stream->device &&
                   !(*other)->is_non_blocking && is_unfinished((*other)->last);
    if (is_busy)
        return CUDA_NOT_READY;
    host_happens_after(runtime->streams, stream->last);
    if (stream->number == 0)
        host_happens_after_streams(runtime->streams, stream->device, false);
    return CUDA_SUCCESS;
}

static CudaError stream_get_flags(Runtime *runtime, const uint64_t *arguments)
{
    const Stream *stream = stream_of_handle(runtime, arguments[0]);
    return stream ? give_int(runtime, arguments[1], stream->is_non_blocking) : CUDA_INVALID_HANDLE;
}

static CudaError stream_get_priority(Runtime *runtime, const uint64_t *arguments)
{
    const Stream *stream = stream_of_handle(runtime, arguments[0]);
    return stream ? give_int(runtime, arguments[1], stream->priority) : CUDA_INVALID_HANDLE;
}

static StreamOperation *marker_add(Runtime *runtime, Stream *stream)
{
    return operation_add(runtime->streams, stream, OPERATION_MARKER,
                         runtime->machine->host.call_us);
}

/* (cudaStream_t stream, cudaEvent_t event, unsigned flags) */
static CudaError stream_wait_event(Runtime *runtime, const uint64_t *arguments)
{
    Stream *stream = stream_of_handle(runtime, arguments[0]);
    const Event *event = stream ? event_of_handle(runtime, arguments[1]) : NULL;
    if (!event)
        return CUDA_INVALID_HANDLE;
    operation_follow(runtime->streams, marker_add(runtime, stream), event->marker);
    return CUDA_SUCCESS;
}

/* `arguments` begins with (cudaStream_t stream, function). */
static CudaError callback_add(Runtime *runtime, const uint64_t *arguments, const Argument *values,
                              int count)
{
    Stream *stream = stream_of_handle(runtime, arguments[0]);
    const Function *function = stream ? function_at(runtime, arguments[1], FUNCTION_HOST) : NULL;
    if (!function)
        return runtime->last_error;
    StreamOperation *operation = operation_add(runtime->streams, stream, OPERATION_CALLBACK,
                                               runtime->machine->host.launch_us);
    /* Callbacks share one thread, which they take turns at as copies do at an engine. */
    operation->engine = &runtime->streams->callback;
    operation->callback.function = (int)(arguments[1] - WINDOW_CODE);
    assert(count <= COUNT_OF(operation->callback.arguments));
    operation->callback.argument_count = count;
    for (int i = 0; i < count; i++) {
        operation->callback.arguments[i].operand = values[i].operand;
        operation->callback.arguments[i].type = values[i].type;
    }
    return CUDA_SUCCESS;
}

static Argument immediate(ValueType type, uint64_t bits)
{
    return (Argument){.operand = {OPERAND_IMMEDIATE, 0, bits}, .type = type};
}

static CudaError stream_add_callback(Runtime *runtime, const uint64_t *arguments)
{
    const Argument values[] = {immediate(VALUE_U64, arguments[0]),
                               immediate(VALUE_U32, CUDA_SUCCESS),
                               immediate(VALUE_U64, arguments[2])};
    return callback_add(runtime, arguments, values, COUNT_OF(values));
}

static CudaError launch_host_function(Runtime *runtime, const uint64_t *arguments)
{
    const Argument value = immediate(VALUE_U64, arguments[2]);
    return callback_add(runtime, arguments, &value, 1);
}

/* (cudaEvent_t *event, unsigned flags) */
static CudaError event_create(Runtime *runtime, const uint64_t *arguments)
{
    static const Event blank;
    int index = runtime->events.count;
    if (arguments[1] > EVENT_ALL_FLAGS)
        return refuse(runtime, CUDA_INVALID_VALUE, "%d is not an event's flag", (int)arguments[1]);
    if (index == MAX_EVENTS)
        return refuse(runtime, CUDA_OUT_OF_MEMORY, "a program may make %d events", MAX_EVENTS);
    heap_push(runtime->hardware->heap, &runtime->events, blank);
    /* This also clears the padding, which would make two equal heaps differ. */
    Event *event = memset(array_last(&runtime->events), 0, sizeof blank);
    event->device = runtime->hardware->host.current_device;
    event->has_no_timing = arguments[1] & EVENT_DISABLE_TIMING;
    return give_word(runtime, arguments[0], FIRST_EVENT + (uint64_t)index);
}

static CudaError event_destroy(Runtime *runtime, const uint64_t *arguments)
{
    Event *event = event_of_handle(runtime, arguments[0]);
    if (event)
        event->is_destroyed = true;
    return event ? CUDA_SUCCESS : CUDA_INVALID_HANDLE;
}

/* (cudaEvent_t event, cudaStream_t stream) */
static CudaError event_record(Runtime *runtime, const uint64_t *arguments)
{
    Event *event = event_of_handle(runtime, arguments[0]);
    Stream *stream = event ? stream_of_handle(runtime, arguments[1]) : NULL;
    if (!stream)
        return CUDA_INVALID_HANDLE;
    if (stream->device != event->device)
        return refuse(runtime, CUDA_INVALID_HANDLE,
                      "the event is GPU %d's, but the stream GPU %d's", event->device,
                      stream->device);
    event->marker = marker_add(runtime, stream);
    return CUDA_SUCCESS;
}

static CudaError event_query(Runtime *runtime, const uint64_t *arguments)
{
    const Event *event = event_of_handle(runtime, arguments[0]);
    if (!event)
        return CUDA_INVALID_HANDLE;
    if (is_unfinished(event->marker))
        return CUDA_NOT_READY;
    host_happens_after(runtime->streams, event->marker);
    return CUDA_SUCCESS;
}

static CudaError event_synchronize(Runtime *runtime, const uint64_t *arguments)
{
    const Event *event = event_of_handle(runtime, arguments[0]);
    if (!event)
        return CUDA_INVALID_HANDLE;
    host_happens_after(runtime->streams, event->marker);
    host_retry_after(runtime->streams, is_unfinished(event->marker) ? event->marker : NULL);
    return CUDA_SUCCESS;
}

/* (float *milliseconds, cudaEvent_t start, cudaEvent_t stop) */
static CudaError event_elapsed_time(Runtime *runtime, const uint64_t *arguments)
{
    const Event *start = event_of_handle(runtime, arguments[1]);
    const Event *stop = start ? event_of_handle(runtime, arguments[2]) : NULL;
    if (!stop)
        return CUDA_INVALID_HANDLE;
    if (!start->marker || !stop->marker)
        return refuse(runtime, CUDA_INVALID_HANDLE, "an event was never recorded");
    if (start->has_no_timing || stop->has_no_timing)
        return refuse(runtime, CUDA_INVALID_HANDLE,
                      "an event was made with cudaEventDisableTiming");
    if (start->device != stop->device)
        return refuse(runtime, CUDA_INVALID_HANDLE, "the events belong to different GPUs");
    if (is_unfinished(start->marker) || is_unfinished(stop->marker)) {
        /* CUDA does not keep this one as the last error. */
        CudaError earlier = runtime->last_error;
        refuse(runtime, CUDA_NOT_READY,
               "the GPU has not reached the event yet; call cudaEventSynchronize first");
        runtime->last_error = earlier;
        return CUDA_NOT_READY;
    }
    hardware_tell_time(runtime->streams->hardware);
    host_happens_after(runtime->streams, start->marker);
    host_happens_after(runtime->streams, stop->marker);
    Cycle cycles = stop->marker->activity.end - start->marker->activity.end;
    float milliseconds = (float)(machine_microseconds(runtime->machine, cycles) / 1e3);
    return give(runtime, arguments[0], &milliseconds, sizeof milliseconds);
}

const RuntimeCall stream_calls[] = {
    {"cudaStreamCreate", stream_create},
    {"cudaStreamDestroy", stream_destroy},
    {"cudaStreamSynchronize", stream_synchronize},
    {"cudaStreamQuery", stream_query},
    {"cudaStreamGetFlags", stream_get_flags},
    {"cudaStreamGetPriority", stream_get_priority},
    {"cudaStreamWaitEvent", stream_wait_event},
    {"cudaStreamAddCallback", stream_add_callback},
    {"cudaLaunchHostFunc", launch_host_function},
    {"cudaEventCreate", event_create},
    {"cudaEventDestroy", event_destroy},
    {"cudaEventRecord", event_record},
    {"cudaEventQuery", event_query},
    {"cudaEventSynchronize", event_synchronize},
    {"cudaEventElapsedTime", event_elapsed_time},
    {0},
};
