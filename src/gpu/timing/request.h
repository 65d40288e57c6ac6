/* From what an instruction did to what it asks of memory. */
#pragma once

#include "gpu/timing/coalescer.h"
#include "gpu/timing/hierarchy.h"

/* Borrows the access's addresses. */
Request request_of(const GpuSpec *spec, const Instruction *instruction, const WarpAccess *access,
                   LaneMask lanes);
/* Starts a journey for the sectors that share a line with `first`, and returns their number.
 * `turns` is NULL unless the request is an atomic. */
int plan_line(const Hierarchy *hierarchy, const Request *request, const Passes *turns,
              const Sector *first, const Sector *end, Journey *journey);
