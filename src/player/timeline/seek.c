/* Moves the histories, a slice at a time. They remember how far they have come. */
#include "player/timeline/seek.h"

#include "view/query/last_values.h"

/* Some tens of milliseconds of simulation. */
enum { SEEK_EFFORT = 150000 };

/* Stops by on the way, where the warp in the picture has ended. False while there is more to do. */
static bool fetch_last_values(Timeline *timeline, int index)
{
    Track *track = &timeline->tracks[index];
    Scene scene = timeline_scene(timeline, index);
    Cycle cycle = last_values_cycle(&scene);
    if (cycle == NEVER)
        return true;
    if (!history_seek(track->history, cycle, SEEK_EFFORT))
        return false;
    /* The seek may have made a new trace, in which another warp is followed. */
    scene = timeline_scene(timeline, index);
    if (last_values_cycle(&scene) != cycle)
        return false;
    LastValues *values = last_values_take(&scene);
    free(track->last_values);
    track->last_values = values;
    return true;
}

bool seek_work(Timeline *timeline, bool wants_last_values)
{
    for (int i = 0; timeline->is_seeking && i < timeline->track_count; i++) {
        const Track *track = &timeline->tracks[i];
        Cycle cycle = MINIMUM(track_cycle(track, timeline->playback.time), track->last);
        if ((wants_last_values && !fetch_last_values(timeline, i)) ||
            !history_seek(track->history, cycle, SEEK_EFFORT))
            return false;
    }
    timeline->is_seeking = false;
    return true;
}

void seek_cancel(Timeline *timeline)
{
    assert(timeline->track_count > 0);
    const Track *track = &timeline->tracks[0];
    timeline->search.direction = 0;
    timeline_go_to(timeline, system_now(history_system(track->history)) - track->first);
}
