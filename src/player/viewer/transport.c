/* Plans and runs the playback, and keeps the histories up with it. */
#include "player/viewer/transport.h"

#include "player/timeline/search.h"
#include "player/timeline/seek.h"

#include <math.h>

/* Only the pictures that were asked for count, so that the pace is the same on every screen. */
static Cycle next_change(void *context, Cycle time)
{
    const Viewer *viewer = context;
    Cycle next = NEVER;
    for (int i = 0; i < viewer->timeline.track_count; i++) {
        const Track *track = &viewer->timeline.tracks[i];
        Scene scene = viewer_scene(viewer, i);
        Cycle cycle = track_cycle(track, time);
        Cycle change = MINIMUM(track->last, history_trace(track->history)->until);
        array_each (content, &viewer->panes) {
            if (content->view && content->view->next_change && content->rank < RANK_EXTRA) {
                Cycle own = content->view->next_change(&scene, cycle);
                change = MINIMUM(change, own);
            }
        }
        if (cycle < track->last)
            next = MINIMUM(next, track_time(track, change));
    }
    return next;
}

void transport_play(Viewer *viewer, Cycle stop)
{
    bool is_even = viewer->timeline.track_count > 1 || panes_step_by_event(&viewer->panes);
    playback_play(&viewer->timeline.playback, stop, is_even ? PACE_EVEN : viewer->pace,
                  (Changes){next_change, viewer});
}

void transport_toggle(Viewer *viewer)
{
    Timeline *timeline = &viewer->timeline;
    const Playback *playback = &timeline->playback;
    if (playback->is_playing) {
        timeline_go_to(timeline, playback->time);
        return;
    }
    if (playback->time == playback->length)
        timeline_go_to(timeline, 0);
    const Track *track = &timeline->tracks[0];
    const IssueRecord *hit = search_breakpoint(timeline, track->first + playback->time, 1);
    transport_play(viewer, hit ? hit->cycle - track->first : playback->length);
}

/* The nearest time at which something on the timeline starts or ends. */
static Cycle nearest_activity_edge(const Timeline *timeline, int direction)
{
    Cycle now = timeline->playback.time;
    Cycle best = direction > 0 ? timeline->playback.length : 0;
    for (int i = 0; i < timeline->track_count; i++) {
        const Track *track = &timeline->tracks[i];
        array_each (activity, &history_outcome(track->history)->activities) {
            Cycle edges[] = {activity->start, activity->moving, activity->end};
            for (int edge = 0; edge < COUNT_OF(edges); edge++) {
                Cycle time = track_time(track, edges[edge]);
                if (time_is_nearer(time, best, direction) && time_is_nearer(now, time, direction))
                    best = time;
            }
        }
    }
    return best;
}

void transport_step(Viewer *viewer, int direction)
{
    Timeline *timeline = &viewer->timeline;
    timeline_go_to(timeline, panes_step_by_event(&viewer->panes)
                                 ? nearest_activity_edge(timeline, direction)
                                 : timeline->playback.time + direction);
}

void transport_change_speed(Viewer *viewer, int direction)
{
    Playback *playback = &viewer->timeline.playback;
    playback->speed = CLAMP(playback->speed + direction, SLOWEST_SPEED, FASTEST_SPEED);
    if (playback->is_playing)
        transport_play(viewer, playback->stop);
    notify(viewer->shell, tr(viewer->shell->phrases, "Playing speed: %g×"),
           ldexp(1, playback->speed));
}

void transport_tick(Viewer *viewer, int elapsed_ms)
{
    if (timeline_is_busy(&viewer->timeline))
        return;
    Playback *playback = &viewer->timeline.playback;
    Cycle before = playback->time;
    if (playback->is_playing && playback->next_frame == playback->plan.count)
        transport_play(viewer, playback->stop);
    /* A long way is planned in parts, each once the trace has caught up with the last. */
    if (playback_tick(playback, elapsed_ms) && playback->time < playback->stop)
        playback->is_playing = true;
    viewer->timeline.is_seeking = playback->time != before;
}

static const char *nothing_found(const TimelineSearch *search)
{
    bool later = search->direction > 0;
    if (search->for_breakpoint)
        return later ? PHRASE("No breakpoint is reached after this on this SM.")
                     : PHRASE("No breakpoint is reached before this on this SM.");
    switch (search->kind) {
    case EVENT_DIVERGENCE:
        return later ? PHRASE("No warp diverges after this.")
                     : PHRASE("No warp diverges before this.");
    case EVENT_CONFLICT:
        return later
                   ? PHRASE(
                         "No bank conflict, or queue at an atomic or constant, comes after this.")
                   : PHRASE(
                         "No bank conflict, or queue at an atomic or constant, comes before this.");
    case EVENT_MISS:
        return later ? PHRASE("There is no cache miss after this.")
                     : PHRASE("There is no cache miss before this.");
    default:
        return later ? PHRASE("This SM runs no such instruction after this.")
                     : PHRASE("This SM runs no such instruction before this.");
    }
}

bool transport_work(Viewer *viewer)
{
    Timeline *timeline = &viewer->timeline;
    bool wants_last_values = panes_find(&viewer->panes, &variables_view) != NONE;
    if (!seek_work(timeline, wants_last_values) || timeline->search.direction == 0)
        return false;
    TimelineSearch search = timeline->search;
    SearchResult result = search_work(timeline);
    if (result == SEARCH_FAILED)
        notify(viewer->shell, "%s", tr(viewer->shell->phrases, nothing_found(&search)));
    /* At once, so that a search that is quick shows no frame of progress. */
    seek_work(timeline, wants_last_values);
    return result == SEARCH_FOUND;
}

void transport_describe_work(const Viewer *viewer, Text *out)
{
    const Track *track = &viewer->timeline.tracks[0];
    Cycle time = system_now(history_system(track->history)) - track->first;
    text_format(out,
                tr(viewer->shell->phrases, "Simulating: at cycle %lld of %lld. Esc stops here."),
                (long long)MAXIMUM(time, 0), (long long)viewer->timeline.playback.length);
}
