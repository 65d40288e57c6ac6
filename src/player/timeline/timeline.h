/* The runs that are shown, and the one time at which they all stand.
 *
 * A "time" counts the first track's cycles from the start of what is shown. A "cycle" is a run's
 * own. Moving only sets the time; seek.h then brings the histories there, in slices. */
#pragma once

#include "lesson/stage.h"
#include "player/timeline/playback.h"
#include "system/history/events.h"

/* The stretch of a run that is shown. An A/B comparison has two, whose `first` cycles coincide.
 * Their clocks may run at different rates. */
typedef struct Track {
    History *history;
    char *label;
    const Preparation *preparation;
    Cycle first, last;
    int64_t own_mhz, playback_mhz;
    LastValues *last_values; /* Of the latest warp that was shown after its end. */
} Track;

/* A warp is kept by name, since seeking may renumber the trace's warps. */
typedef struct Selection {
    enum { WARP_ANY, WARP_FOUND, WARP_CHOSEN } warp_kind; /* Found by a search, or by the user. */
    int launch, warp_index;
    uint64_t block;
    int sm, lane, line, activity;
    uint64_t banks;
} Selection;

typedef struct TimelineSearch {
    int direction; /* 0 where there is no search. */
    EventKind kind;
    int line;
    bool for_breakpoint;
    Cycle origin, from; /* Times: where to return if there is none, and where to look next. */
} TimelineSearch;

typedef struct Timeline {
    Track tracks[MAX_RACERS];
    int track_count;
    Playback playback;
    bool is_seeking; /* The histories do not stand at the playback's time yet. */
    TimelineSearch search;
    ARRAY(int) breakpoints; /* Lines. */

    Selection selection;
    bool is_within_activity; /* The track is the selected activity, so no other can be picked. */
    bool follows_device;     /* The SM is one of the selected activity's GPU, not of the first. */
} Timeline;

/* Drops the tracks. The speed, the selection and the breakpoints stay. */
void timeline_clear(Timeline *timeline);
void timeline_free(Timeline *timeline);
/* Shows the run from the racer's first cycle to `last`. It borrows the history. */
void timeline_add_track(Timeline *timeline, const Racer *racer, Cycle last);
/* Stops playing, and stands at the nearest time within the run. */
void timeline_go_to(Timeline *timeline, Cycle time);
/* While it is, the histories are in between cycles and nothing may look at them. */
bool timeline_is_busy(const Timeline *timeline);

/* One track at the playback's time, with the selection. How to show it is left to the caller. */
Scene timeline_scene(const Timeline *timeline, int index);
/* Of the first track. */
const Machine *timeline_machine(const Timeline *timeline);

const SystemOptions *track_options(const Track *track);
/* The track's cycle at a time, and the first time at which it has reached a cycle. */
Cycle track_cycle(const Track *track, Cycle time);
Cycle track_time(const Track *track, Cycle cycle);
/* Whether going in `direction` comes to `time` before `other`; either may be NEVER. */
bool time_is_nearer(Cycle time, Cycle other, int direction);
