/* The streams' side of the search for races between operations. Each of these does nothing
 * unless there is a sanitizer. */
#pragma once

#include "system/streams/streams.h"

/* Before the thread runs some of its code. */
void races_place_host(Streams *streams, const HostThread *thread);
void races_begin_launch(Streams *streams, StreamOperation *operation);
void races_end_launch(Streams *streams, StreamOperation *operation);
/* Just before it changes memory. */
void races_add_transfer(Streams *streams, const StreamOperation *operation);
