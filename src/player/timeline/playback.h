/* The clock of an animation. Playing a stretch first plans its frames, so that the pace can suit
 * the whole of it: slow where there is little to see, faster where it would drag, and sliding over
 * waits in which the picture stays the same. Times count cycles from the start of what is shown. */
#pragma once

#include "base/array.h"
#include "gpu/spec.h"

typedef enum {
    PACE_FOLLOW, /* Cycle by cycle, however long that takes. */
    PACE_STORY,  /* Likewise, but faster where a stretch would drag. */
    PACE_EVEN,   /* Time runs evenly, as a race or a timeline needs. */
} Pace;

/* Finds the next time after `time` at which the picture changes, or NEVER. */
typedef struct Changes {
    Cycle (*next)(void *context, Cycle time);
    void *context;
} Changes;

typedef struct PlannedFrame {
    Cycle time;
    Cycle wait; /* The length of the wait that it slides over, or 0. */
} PlannedFrame;

typedef struct Playback {
    Cycle time, length;
    int speed; /* Each step up doubles it. */

    bool is_playing;
    Cycle stop;
    ARRAY(PlannedFrame) plan;
    int next_frame;
    int frame_ms, waited_ms;
    double cycles_per_second;
    bool is_hurried;
} Playback;

enum { SLOWEST_SPEED = -2, FASTEST_SPEED = 4 };

void playback_free(Playback *playback);
/* Stops, and stands at the nearest time within the run. */
void playback_move(Playback *playback, Cycle time);
void playback_play(Playback *playback, Cycle stop, Pace pace, Changes changes);
/* Returns true if the plan ran out: at the stop, or before it where the way is long. */
bool playback_tick(Playback *playback, int elapsed_ms);
int playback_wait_ms(const Playback *playback);
/* The length of the wait that is being skipped, or 0. */
Cycle playback_skipping(const Playback *playback);
