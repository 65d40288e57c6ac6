/* Seeking brings each history to the playback's time. It restores a snapshot and simulates on from
 * there, which can take long, so it is done in slices and keys are never kept waiting. */
#pragma once

#include "player/timeline/timeline.h"

/* Does one slice, and returns true once all tracks have arrived. With `wants_last_values` it also
 * fetches the variables of a followed warp that has ended. */
bool seek_work(Timeline *timeline, bool wants_last_values);
/* Gives up the seek and any search, and settles for the time that has been reached. */
void seek_cancel(Timeline *timeline);
