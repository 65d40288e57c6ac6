/* The handlers of the instructions that leave a warp's paths as they are. decode.c chooses one
 * for each instruction. */
#pragma once

#include "gpu/execute/step.h"
#include "memory/values.h"

/* compute.c, atomics.c and texture_access.c */
RowHandler execute_arithmetic, execute_math, execute_special, execute_bound, execute_nothing;
RowHandler execute_atomic, execute_texture;

/* access.c: loads and stores, compiled for one kind of CPU. */
const AccessHandlers *access_handlers(bool is_wide);

/* lane_access.c: any access, a lane at a time. */
RowHandler execute_access_by_lane;
/* Finds every lane's bytes. False after a fault. */
bool find_places(WarpStep *step, Op *op, RowMask lanes, bool is_write, uint8_t **places);
