/* Chooses the operation whose turn it is, and hands it to the file that knows its kind. */
#include "system/streams/dispatch.h"

#include "system/streams/launch.h"
#include "system/streams/managed.h"
#include "system/streams/queue.h"
#include "system/streams/transfer.h"

StreamOperation *queue_earliest(const Streams *streams)
{
    StreamOperation *earliest = NULL;
    array_each (item, &streams->front) {
        StreamOperation *operation = *item;
        if (!earliest || operation->due < earliest->due ||
            (operation->due == earliest->due && operation->serial < earliest->serial))
            earliest = operation;
    }
    return earliest;
}

static bool can_start(const StreamOperation *operation)
{
    array_each (earlier, &operation->after)
        if (is_unfinished(*earlier))
            return false;
    return !operation->engine || !*operation->engine;
}

void operation_serve(Streams *streams, StreamOperation *operation)
{
    Hardware *hardware = streams->hardware;
    assert(is_unfinished(operation) && operation->due <= this_cycle(hardware));
    if (operation->phase == PHASE_QUEUED) {
        if (!can_start(operation)) {
            /* operation_finish() makes it due again when something ends. */
            operation->due = NEVER;
            return;
        }
        if (operation->engine)
            *operation->engine = operation;
        operation->activity.start = this_cycle(hardware);
    }
    /* A GPU that has faulted starts nothing more, though a copy that is under way ends. */
    bool has_failed = hardware->devices[operation->activity.device].sticky_error;
    bool is_dropped = operation->phase == PHASE_QUEUED || operation->kind == OPERATION_LAUNCH;
    if (has_failed && is_dropped) {
        operation_finish(streams, operation, this_cycle(hardware));
        return;
    }
    switch (operation->kind) {
    case OPERATION_MARKER: operation_finish(streams, operation, this_cycle(hardware)); break;
    case OPERATION_TRANSFER: transfer_serve(streams, operation); break;
    case OPERATION_LAUNCH: launch_serve(streams, operation); break;
    case OPERATION_PREFETCH: prefetch_serve(streams, operation); break;
    case OPERATION_CALLBACK:
        operation->phase = PHASE_MOVING;
        operation->due = NEVER;
        break;
    }
}
