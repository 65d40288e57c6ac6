/* The instructions that change a warp's paths. */
#pragma once

#include "gpu/execute/step.h"

/* Executes one for the first path, whose guard holds for `lanes`. False after a fault. */
bool execute_control(WarpStep *step, Op *op, LaneMask lanes);
