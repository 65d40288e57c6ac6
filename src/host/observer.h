/* Lets something above the host watch its accesses, without the host knowing what for. */
#pragma once

#include "host/interpreter.h"
#include "memory/region.h"

/* Called just before a load, store or atomic that lies within `region`. The memory must track what
 * is initialised, or else most accesses take a quick way that tells nobody. */
typedef void HostObserver(void *context, const HostLane *lane, const Instruction *access,
                          const Region *region, Address address);

void host_lane_observe(HostLane *lane, HostObserver *observer, void *context);
