/* What the computer's clock calls to move the streams on. */
#pragma once

#include "system/streams/streams.h"

/* The operation that needs attention first, or NULL. */
StreamOperation *queue_earliest(const Streams *streams);
/* Does what is due in this cycle. A callback is only marked as PHASE_MOVING: the caller runs it,
 * and then calls operation_finish(). */
void operation_serve(Streams *streams, StreamOperation *operation);
