/* How copies that move at the same time share the links. */
#pragma once

#include "system/streams/streams.h"

/* Call whenever a transfer starts or stops moving: it sets the cycle at which each will end. */
void links_share_out(Streams *streams);
