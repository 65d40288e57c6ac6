/* Memory that a kernel reaches outside its own GPU: pinned, managed, or a peer's. */
#pragma once

#include "system/streams/streams.h"

/* Call once there is any. Until then the GPUs save the time of looking at each access. */
void watch_far_memory(Streams *streams);
/* Whether the current GPU may reach `peer` directly. */
void peer_allow(Streams *streams, int peer, bool is_allowed);

static inline bool can_reach_peer(const Streams *streams, int device, int peer)
{
    return streams->devices[device].peers >> peer & 1;
}
