/* Tracks, and the conversion between the playback's clock and theirs. */
#include "player/timeline/timeline.h"

const SystemOptions *track_options(const Track *track)
{
    return system_options(history_system(track->history));
}

Cycle track_cycle(const Track *track, Cycle time)
{
    return track->first + time * track->own_mhz / track->playback_mhz;
}

Cycle track_time(const Track *track, Cycle cycle)
{
    if (cycle == NEVER)
        return NEVER;
    return DIVIDE_UP((cycle - track->first) * track->playback_mhz, track->own_mhz);
}

bool time_is_nearer(Cycle time, Cycle other, int direction)
{
    return time != NEVER && (other == NEVER || (direction > 0 ? time < other : time > other));
}

void timeline_clear(Timeline *timeline)
{
    for (int i = 0; i < timeline->track_count; i++) {
        free(timeline->tracks[i].label);
        free(timeline->tracks[i].last_values);
    }
    timeline->track_count = 0;
    timeline->playback.length = 0;
    timeline->search.direction = 0;
    timeline_go_to(timeline, 0);
}

void timeline_free(Timeline *timeline)
{
    timeline_clear(timeline);
    playback_free(&timeline->playback);
    array_free(&timeline->breakpoints);
}

void timeline_add_track(Timeline *timeline, const Racer *racer, Cycle last)
{
    assert(timeline->track_count < MAX_RACERS);
    int index = timeline->track_count++;
    Track *track = &timeline->tracks[index];
    *track = (Track){
        .history = racer->history,
        .label = racer->label ? string_format("%c  %s", 'A' + index, racer->label) : NULL,
        .preparation = racer->preparation,
        .first = racer->first_cycle,
        .last = MAXIMUM(racer->first_cycle, last),
    };
    track->own_mhz = machine_cycles(track_options(track)->machine, 1);
    track->playback_mhz = timeline->tracks[0].own_mhz;
    timeline->playback.length = MAXIMUM(timeline->playback.length, track_time(track, track->last));
    timeline->is_seeking = true;
}

void timeline_go_to(Timeline *timeline, Cycle time)
{
    playback_move(&timeline->playback, time);
    timeline->is_seeking = timeline->track_count > 0;
}

bool timeline_is_busy(const Timeline *timeline)
{
    return timeline->is_seeking || timeline->search.direction != 0;
}

/* Racers may number their launches differently, so another launch's warp of that name will do. */
static int find_selected_warp(const Selection *selection, const Trace *trace)
{
    int found = NONE;
    for (int i = 0; selection->warp_kind != WARP_ANY && i < trace->warps.count; i++) {
        const WarpRecord *warp = &trace->warps.items[i];
        if (warp->block != selection->block || warp->index != selection->warp_index)
            continue;
        if (warp->launch == selection->launch)
            return i;
        found = i;
    }
    return found;
}

Scene timeline_scene(const Timeline *timeline, int index)
{
    assert(index >= 0 && index < timeline->track_count);
    const Track *track = &timeline->tracks[index];
    const Selection *selection = &timeline->selection;
    return (Scene){
        .history = track->history,
        .cycle = track_cycle(track, timeline->playback.time),
        .axis = {.start = track->first, .end = track_cycle(track, timeline->playback.length)},
        .preparation = track->preparation,
        .last_values = track->last_values,
        .race = {.label = track->label},
        .warp = find_selected_warp(selection, history_trace(track->history)),
        /* The other racer's warps may be narrower. */
        .lane = MINIMUM(selection->lane, track_options(track)->machine->gpu.warp_size - 1),
        .activity = selection->activity,
        .line = selection->line,
        .highlights = {.banks = selection->banks},
        .breakpoints = {.items = timeline->breakpoints.items, .count = timeline->breakpoints.count},
    };
}

const Machine *timeline_machine(const Timeline *timeline)
{
    assert(timeline->track_count > 0);
    return track_options(&timeline->tracks[0])->machine;
}
