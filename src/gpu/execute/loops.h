/* Forward progress: which loops wait, and which can never end. */
#pragma once

#include "gpu/execute/step.h"

/* Notes a trip round a loop, and says if the path should yield. False after a fault. */
bool watch_loop(WarpStep *step, const Op *op, LaneMask lanes, bool *yields);
