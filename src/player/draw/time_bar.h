/* The run as a line, with events and pauses marked on it. A click goes to that time. */
#pragma once

#include "player/draw/frame.h"
#include "player/viewer/viewer.h"

typedef struct TimeBar {
    bool hides_length, hides_events;
    ARRAY(Cycle) pauses; /* Times. */
} TimeBar;

void time_bar_draw(Frame *frame, const Viewer *viewer, const TimeBar *marks, Pane row);
