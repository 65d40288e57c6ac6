/* How operations are put in order with each other, and the host's main thread with them. */
#pragma once

#include "system/streams/streams.h"

/* Accepts NULL for `earlier`. */
void operation_happens_after(Streams *streams, StreamOperation *operation,
                             const StreamOperation *earlier);
/* For one that the host is about to add to the stream. */
void operation_happens_in(Streams *streams, StreamOperation *operation, const Stream *stream);
/* After all earlier work of two GPUs, and before all their later work. */
void copy_happens_between(Streams *streams, StreamOperation *copy, int from, int to);

/* From here on, `ended` happens before all that the host does. Accepts NULL. */
void host_happens_after(Streams *streams, const StreamOperation *ended);
/* The same for all that is in a GPU's streams by now. */
void host_happens_after_streams(Streams *streams, int device, bool also_non_blocking);

/* Blocks the host, once its call returns, until `operation` has ended. Accepts NULL. */
void host_await(Streams *streams, StreamOperation *operation);
/* If `operation` is not NULL, blocks the host and has it make its call again afterwards. */
bool host_retry_after(Streams *streams, StreamOperation *operation);
/* Ends the wait if it was for `ended`. The clock then finds the thread due. */
void host_wake(Streams *streams, const StreamOperation *ended);

/* When the thread has something to do next: NEVER while it is blocked, or not running. */
static inline Cycle thread_due(const Streams *streams, const HostThread *thread)
{
    bool is_blocked = thread == &streams->hardware->host.main && streams->host.awaits;
    return thread->is_running && !is_blocked ? (Cycle)thread->clock : NEVER;
}

static inline Cycle host_due(const Streams *streams)
{
    const Host *host = &streams->hardware->host;
    return MINIMUM(thread_due(streams, &host->main), thread_due(streams, &host->callback));
}
