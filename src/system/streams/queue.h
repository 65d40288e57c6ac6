/* Putting operations into streams, and taking them out at their end. */
#pragma once

#include "system/streams/streams.h"

/* On the current GPU. */
Stream *stream_new(Streams *streams, int number);
/* Puts it on the timeline, with no cycle known yet. */
void activity_begin(Streams *streams, Activity *activity, ActivityKind kind, int device);
/* Puts a new operation at the end of `stream`, at the cost of `host_us` to the host. */
StreamOperation *operation_add(Streams *streams, Stream *stream, OperationKind kind,
                               double host_us);
/* Shows it on the timeline, as the work of the host's call in progress. */
void operation_show(Streams *streams, StreamOperation *operation, ActivityKind kind);
/* Makes it wait for `earlier`, which may be NULL or in another stream. */
void operation_follow(Streams *streams, StreamOperation *operation, StreamOperation *earlier);
/* Makes it wait for the work that is in any stream of `device`. */
void follow_device(Streams *streams, StreamOperation *operation, int device);
void operation_finish(Streams *streams, StreamOperation *operation, Cycle end);

/* The unfinished work that a wait for `stream`, or for all of `device`, would wait for, or NULL.
 * Ask only in order to wait: that work is taken to happen before the host's next instruction. */
StreamOperation *stream_unfinished(Streams *streams, Stream *stream);
StreamOperation *device_unfinished(Streams *streams, int device);
