/* The happens-before relation (Lamport, "Time, Clocks, and the Ordering of Events in a Distributed
 * System", 1978) between the host and the streams' operations.
 *
 * An operation happens after those that it follows in the queue, and after all whose end the host
 * had waited for, or asked about, when it made the call. Having ended in time by chance is not
 * enough. Each operation and the host carry their causal past, which grows along those edges. An
 * edge is followed again once its first end is over, since a flag may have added to that past. */
#include "system/streams/order.h"

#include "sanitizer/operations.h"

#include <math.h>

/* Only the sanitizer reads the relation. */
static void join(Streams *streams, VectorClock *past, const VectorClock *other)
{
    if (streams->hardware->sanitizer)
        past_join(streams->hardware->sanitizer, past, other);
}

void operation_happens_after(Streams *streams, StreamOperation *operation,
                             const StreamOperation *earlier)
{
    if (earlier)
        join(streams, &operation->past, &earlier->past);
}

void operation_happens_in(Streams *streams, StreamOperation *operation, const Stream *stream)
{
    if (!streams->hardware->sanitizer)
        return;
    join(streams, &operation->past, &streams->host.past);
    join(streams, &operation->past, &streams->devices[stream->device].past);
    operation_happens_after(streams, operation, stream->last);
    operation->chain = (ChainId)stream->number * MAX_GPUS + stream->device;
    operation->time = operation_called(streams->hardware->sanitizer, operation->chain,
                                       operation->kind == OPERATION_CALLBACK, &operation->past);
}

void copy_happens_between(Streams *streams, StreamOperation *copy, int from, int to)
{
    operation_happens_after(streams, copy, streams->devices[from].default_stream.last);
    operation_happens_after(streams, copy, streams->devices[to].default_stream.last);
    array_each (stream, &streams->created)
        if ((*stream)->device == from || (*stream)->device == to)
            operation_happens_after(streams, copy, (*stream)->last);
    join(streams, &streams->devices[from].past, &copy->past);
    join(streams, &streams->devices[to].past, &copy->past);
}

void host_happens_after(Streams *streams, const StreamOperation *ended)
{
    if (ended)
        join(streams, &streams->host.past, &ended->past);
}

void host_happens_after_streams(Streams *streams, int device, bool also_non_blocking)
{
    /* There may be many streams to go through. */
    if (!streams->hardware->sanitizer)
        return;
    host_happens_after(streams, streams->devices[device].default_stream.last);
    array_each (stream, &streams->created)
        if ((*stream)->device == device && (also_non_blocking || !(*stream)->is_non_blocking))
            host_happens_after(streams, (*stream)->last);
}

void host_await(Streams *streams, StreamOperation *operation)
{
    host_happens_after(streams, operation);
    streams->host.awaits = operation;
    streams->host.has_waited = true;
}

bool host_retry_after(Streams *streams, StreamOperation *operation)
{
    host_await(streams, operation);
    return streams->host.is_retrying = operation;
}

void host_wake(Streams *streams, const StreamOperation *ended)
{
    Hardware *hardware = streams->hardware;
    HostThread *thread = &hardware->host.main;
    const Script *script = hardware->options->script;
    if (streams->host.awaits != ended)
        return;
    host_happens_after(streams, ended);
    /* The host learns of the end only when the news has crossed the link. */
    Cycle news = this_cycle(hardware);
    if (!script || !script->instant_launches || ended->kind == OPERATION_TRANSFER)
        news += machine_cycles(streams->machine, streams->machine->pcie.latency_us);
    thread->clock = fmax(thread->clock, (double)news);
    streams->host.awaits = NULL;
}
