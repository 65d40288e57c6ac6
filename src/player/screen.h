/* Draws a whole frame: a mode's body, and what the shell puts around and over it. */
#pragma once

#include "player/modes/mode.h"

/* The last frame, which is kept for as long as nothing changes. */
typedef struct FrameCache {
    Frame frame;
    bool is_current; /* Whoever changes the state clears this. */
} FrameCache;

/* The frame for this state. During long work the last one stays up, since the run is in between
 * cycles and cannot be drawn, and its last row tells the progress. */
const Frame *screen_frame(FrameCache *screen, Mode mode, const Shell *shell) NEVER_NULL;
