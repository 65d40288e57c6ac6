/* Playing, pausing and stepping: a tape deck's transport controls. The pace and the size of a step
 * depend on the pictures, which is why this is not the timeline's own. */
#pragma once

#include "player/viewer/viewer.h"

/* Plays until the time `stop`. */
void transport_play(Viewer *viewer, Cycle stop);
/* Pauses, or plays to the next breakpoint or the end. */
void transport_toggle(Viewer *viewer);
/* By one cycle, or to the next event where cycles are too fine to see. */
void transport_step(Viewer *viewer, int direction);
void transport_change_speed(Viewer *viewer, int direction);

/* Lets time pass for what is playing. */
void transport_tick(Viewer *viewer, int elapsed_ms);
/* One slice of seeking and searching. Returns true if a search has just found its event. */
bool transport_work(Viewer *viewer);
/* How far a seek that takes long has come. */
void transport_describe_work(const Viewer *viewer, Text *out);
