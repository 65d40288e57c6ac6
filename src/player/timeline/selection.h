/* Changing what is selected. A history traces one SM at a time, so this may call for a seek. */
#pragma once

#include "player/timeline/timeline.h"

/* Among those of `history`; NULL if none is selected. */
const Activity *selected_activity(const Timeline *timeline, const History *history);

void select_warp(Timeline *timeline, const WarpRecord *warp);
/* Returns false if that comes round to the same warp. */
bool select_next_warp(Timeline *timeline, int direction);
/* Goes round at either end. */
void select_sm(Timeline *timeline, int sm);
/* What was clicked in a picture of that track. */
void select_target(Timeline *timeline, Target target, int track);
