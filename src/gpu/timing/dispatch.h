/* The thread block scheduler, which hands a launch's blocks to the SMs. */
#pragma once

#include "gpu/timing/model.h"

/* Returns true if a launch ended. */
bool dispatch_cycle(Gpu *gpu, Cycle now, Trace *trace);
/* See gpu_give_up(). */
void dispatch_give_up(Gpu *gpu, Grid *grid, Cycle now);
