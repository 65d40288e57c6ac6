/* The streams' side of the search for races between operations. Each of these does nothing
 * unless there is a sanitizer. */
#pragma once

#include "system/streams/streams.h"

/* False if all the program's operations are sure to be in order. It needs no sanitizer. */
bool streams_can_race(const Streams *streams);

/* Before and after a thread runs some of its code. */
void races_begin_stretch(Streams *streams, const HostThread *thread);
void races_end_stretch(Streams *streams);
void races_begin_launch(Streams *streams, StreamOperation *operation);
/* Just before it changes memory. */
void races_add_transfer(Streams *streams, StreamOperation *operation);
void races_end_operation(Streams *streams, StreamOperation *operation);
