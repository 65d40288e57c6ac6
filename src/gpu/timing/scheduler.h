/* The warp schedulers, which choose the warps that issue. */
#pragma once

#include "gpu/timing/model.h"

/* Gives the new warp in `slot` to the SM's scheduler that has the fewest. */
void scheduler_add(Gpu *gpu, Sm *sm, int slot, Wait first);
/* With `look`, also asks the schedulers that are not due. */
void schedulers_cycle(Gpu *gpu, Cycle now, bool look, Trace *trace);
/* Takes a block's warps from the SM's schedulers, before they have ended. */
void schedulers_drop(Sm *sm, const Resident *resident, int schedulers);
