/* Each function offers every cycle at which its kind of thing happens, and keeps the earliest. */
#include "view/query/changes.h"

#include "view/query/warps.h"

void offer_cycle(Cycle *next, Cycle cycle, Cycle candidate)
{
    if (candidate > cycle && candidate < *next)
        *next = candidate;
}

Cycle next_issue(const Scene *scene, Cycle cycle)
{
    const Trace *trace = history_trace(scene->history);
    int issue = trace_issue_at(trace, NONE, cycle) + 1;
    if (issue < trace->issues.count)
        return trace->issues.items[issue].cycle;
    /* The trace of a long run is a window. Stepping to its end makes the history record the next
     * one. */
    bool goes_on =
        cycle < trace->until && trace->until < history_outcome(scene->history)->last_cycle;
    return goes_on ? trace->until : NEVER;
}

Cycle next_state_change(const Scene *scene, Cycle cycle)
{
    const Trace *trace = history_trace(scene->history);
    Cycle next = next_issue(scene, cycle);
    for (int i = 0; i < trace->warps.count && trace->warps.items[i].start < next; i++) {
        const WarpRecord *warp = &trace->warps.items[i];
        if (warp->end < cycle)
            continue;
        const StateRecord *state = trace_state_at(trace, i, cycle);
        int following = state ? (int)(state - warp->states.items) + 1 : 0;
        if (following < warp->states.count)
            offer_cycle(&next, cycle, warp->states.items[following].from);
    }
    return next;
}

/* Events that lie too close together to be told apart on an axis are taken in one step. */
Cycle next_timeline_step(const Scene *scene, Cycle cycle)
{
    enum { FINEST_STEPS = 150 };
    const Outcome *outcome = history_outcome(scene->history);
    Cycle length = MAXIMUM(scene->axis.end, outcome->last_cycle) - scene->axis.start, next = NEVER;
    Cycle after = cycle + (outcome->activities.count > FEW_ACTIVITIES ? length / FINEST_STEPS : 0);
    array_each (activity, &outcome->activities) {
        const Cycle events[] = {activity->called, activity->moving, activity->end,
                                activity->is_staged ? activity->staging_start : NEVER};
        for (int i = 0; i < COUNT_OF(events); i++)
            offer_cycle(&next, after, events[i]);
    }
    offer_cycle(&next, cycle, MINIMUM(outcome->last_cycle, cycle + length / TIMELINE_STEPS + 1));
    return next;
}

Cycle next_block_change(const Scene *scene, Cycle cycle)
{
    Cycle next = next_timeline_step(scene, cycle);
    array_each (block, &history_trace(scene->history)->blocks) {
        offer_cycle(&next, cycle, block->start);
        offer_cycle(&next, cycle, block->end);
    }
    return next;
}

/* A stall's line grows in a few steps, so that its length is felt. */
Cycle next_scheduling_step(const Scene *scene, Cycle cycle)
{
    Cycle next = next_state_change(scene, cycle);
    const ViewContext *at = context_of(scene);
    if (at->record && warp_is_resident(at->record, cycle))
        offer_cycle(&next, cycle, cycle + MAXIMUM(2, at->spec->dram.latency / 24));
    return next;
}
