/* Adds the accesses of warps and of the host to their footprints. */
#pragma once

#include "sanitizer/shadow.h"

void leave_footprint(const WarpStep *step, const Op *op, const Effect *effect,
                     const LaneShadow *spots);
void leave_host_footprint(Sanitizer *sanitizer, const HostLane *lane, const Instruction *access,
                          const Region *region, Address address);
void leave_fence(const WarpStep *step, Fence scope);
