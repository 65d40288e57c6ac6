/* Pointers of a kernel that stray out of a local or shared variable. */
#pragma once

#include "gpu/execute/step.h"

/* Marks those of a new block's shared memory. */
void mark_red_zones(const Executor *executor, const ThreadBlock *block);
/* For an access that may stray into those of a frame. */
void check_frame_access(const WarpStep *step, const Op *op, const Effect *effect);
/* For an OP_REACH, whose index may take a pointer over a red zone and into another variable. */
void check_reach(const WarpStep *step, const Op *op, const Effect *effect);
void report_red_zone(const WarpStep *step, const Op *op, const Effect *effect, int lane);
/* One lane's access, with the local variable that it is in or near. */
AccessAttempt lane_attempt(const WarpStep *step, const Op *op, Address address);
