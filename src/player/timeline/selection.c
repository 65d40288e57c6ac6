/* The selected warp, SM, lane, line and banks. */
#include "player/timeline/selection.h"

const Activity *selected_activity(const Timeline *timeline, const History *history)
{
    const Outcome *outcome = history_outcome(history);
    int index = timeline->selection.activity;
    return index >= 0 && index < outcome->activities.count ? &outcome->activities.items[index]
                                                           : NULL;
}

void select_warp(Timeline *timeline, const WarpRecord *warp)
{
    Selection *selection = &timeline->selection;
    timeline->is_seeking = true; /* For its last values, if it has ended. */
    selection->warp_kind = WARP_CHOSEN;
    selection->launch = warp->launch;
    selection->block = warp->block;
    selection->warp_index = warp->index;
}

/* Goes round the warps that are resident now; where there are none, round all. */
bool select_next_warp(Timeline *timeline, int direction)
{
    Scene scene = timeline_scene(timeline, 0);
    const Trace *trace = history_trace(scene.history);
    int count = trace->warps.count;
    if (count == 0)
        return true;
    int current = scene_warp(&scene);
    int next = (MAXIMUM(current, 0) + direction + count) % count;
    for (int i = next, tries = 0; tries < count; tries++, i = (i + direction + count) % count) {
        const WarpRecord *warp = &trace->warps.items[i];
        if (warp->start <= scene.cycle && scene.cycle <= warp->end) {
            next = i;
            break;
        }
    }
    select_warp(timeline, &trace->warps.items[next]);
    return next != current;
}

void select_sm(Timeline *timeline, int sm)
{
    Selection *selection = &timeline->selection;
    for (int i = 0; i < timeline->track_count; i++) {
        History *history = timeline->tracks[i].history;
        const Activity *activity = selected_activity(timeline, history);
        int device = activity && timeline->follows_device ? activity->device : 0;
        int count = track_options(&timeline->tracks[i])->machine->gpu.sms;
        const Trace *trace = history_trace(history);
        selection->sm = (sm + count) % count;
        if (trace->device != device || trace->sm != selection->sm) {
            history_watch(history, device, selection->sm);
            selection->warp_kind = WARP_ANY;
            timeline->is_seeking = true;
        }
    }
}

void select_target(Timeline *timeline, Target target, int track)
{
    assert(track < timeline->track_count);
    Selection *selection = &timeline->selection;
    const Trace *trace = history_trace(timeline->tracks[track].history);
    switch (target.kind) {
    case TARGET_LANE: selection->lane = target.index; break;
    case TARGET_LINE: selection->line = selection->line == target.index ? 0 : target.index; break;
    case TARGET_BANK: selection->banks ^= UINT64_C(1) << (target.index % MAX_BANKS); break;
    case TARGET_SM: select_sm(timeline, target.index); break;
    case TARGET_WARP:
        if (target.index >= 0 && target.index < trace->warps.count)
            select_warp(timeline, &trace->warps.items[target.index]);
        break;
    case TARGET_ACTIVITY:
        if (!timeline->is_within_activity)
            selection->activity = target.index;
        break;
    default: break;
    }
}
