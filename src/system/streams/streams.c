/* The streams' state at the start of a run. */
#include "system/streams/streams.h"

Streams *streams_new(Hardware *hardware)
{
    Streams *streams = heap_allocate(hardware->heap, sizeof *streams);
    streams->hardware = hardware;
    streams->machine = hardware->options->machine;
    streams->heap = hardware->heap;
    for (int i = 0; i < streams->machine->gpu_count; i++) {
        streams->devices[i].streams = streams;
        streams->devices[i].default_stream.device = i;
    }
    return streams;
}
