/* The thread block scheduler, which hands a launch's blocks to the SMs. */
#pragma once

#include "gpu/timing/model.h"

/* Returns true if a launch ended. */
bool dispatch_cycle(Gpu *gpu, Cycle now, Trace *trace);
