/* Looks for events in the part of a run that its trace holds. */
#include "player/timeline/search.h"

#include "player/timeline/selection.h"

static const Instruction *instruction_of(const History *history, int issue)
{
    const Program *program = system_options(history_system(history))->program;
    return &program->code.items[history_trace(history)->issues.items[issue].pc];
}

/* A line has many instructions, and only the first of a visit stops. */
static bool enters_breakpoint(const Timeline *timeline, const History *history, int issue)
{
    const Trace *trace = history_trace(history);
    const IssueRecord *record = &trace->issues.items[issue];
    int line = instruction_of(history, issue)->span.line;
    array_each (breakpoint, &timeline->breakpoints) {
        if (*breakpoint == line) {
            int before = trace_issue_at(trace, record->warp, record->cycle - 1);
            return before == NONE || instruction_of(history, before)->span.line != line;
        }
    }
    return false;
}

/* A warp that the user has chosen is the only one that stops. */
const IssueRecord *search_breakpoint(const Timeline *timeline, Cycle cycle, int direction)
{
    const History *history = timeline->tracks[0].history;
    const Trace *trace = history_trace(history);
    int warp =
        timeline->selection.warp_kind == WARP_CHOSEN ? timeline_scene(timeline, 0).warp : NONE;
    int issue = direction > 0 ? trace_issue_at(trace, NONE, cycle) + 1
                              : trace_issue_at(trace, NONE, cycle - 1);
    for (; issue >= 0 && issue < trace->issues.count; issue += direction) {
        const IssueRecord *record = &trace->issues.items[issue];
        if ((warp == NONE || record->warp == warp) && enters_breakpoint(timeline, history, issue))
            return record;
    }
    return NULL;
}

static void follow_warp(Timeline *timeline, const Trace *trace, int warp)
{
    select_warp(timeline, &trace->warps.items[warp]);
    timeline->selection.warp_kind = WARP_FOUND;
}

/* The time of the nearest event on one track, or NEVER. */
static Cycle find_on_track(const Timeline *timeline, int index, const TimelineSearch *search,
                           int warp)
{
    const Track *track = &timeline->tracks[index];
    EventFilter filter = {.kind = search->kind, .warp = warp, .line = search->line};
    /* Backwards, only cycles that an earlier time shows are of use. */
    Cycle from = search->direction > 0 ? track_cycle(track, search->from)
                                       : track_cycle(track, search->from - 1) + 1;
    Cycle cycle = search->direction > 0 ? event_after(track->history, filter, from)
                                        : event_before(track->history, filter, from);
    return cycle >= track->first && cycle <= track->last ? track_time(track, cycle) : NEVER;
}

/* An event of the warp in the picture if it has one; else of any warp, which is then followed. */
static Cycle find_event(Timeline *timeline, const TimelineSearch *search)
{
    Cycle best = NEVER;
    for (int i = 0; i < timeline->track_count; i++) {
        Scene scene = timeline_scene(timeline, i);
        int warp = scene_warp(&scene);
        Cycle time = warp == NONE ? NEVER : find_on_track(timeline, i, search, warp);
        best = time_is_nearer(time, best, search->direction) ? time : best;
    }
    for (int i = 0; i < timeline->track_count && best == NEVER; i++) {
        best = find_on_track(timeline, i, search, NONE);
        const Trace *trace = history_trace(timeline->tracks[i].history);
        Cycle cycle = best == NEVER ? 0 : track_cycle(&timeline->tracks[i], best);
        for (int warp = 0; best != NEVER && warp < trace->warps.count; warp++) {
            const WarpRecord *record = &trace->warps.items[warp];
            if (record->start <= cycle && cycle <= record->end &&
                find_on_track(timeline, i, search, warp) == best) {
                follow_warp(timeline, trace, warp);
                break;
            }
        }
    }
    return best;
}

static Cycle find_in_trace(Timeline *timeline, const TimelineSearch *search)
{
    if (!search->for_breakpoint)
        return find_event(timeline, search);
    const Track *track = &timeline->tracks[0];
    const IssueRecord *hit =
        search_breakpoint(timeline, track->first + search->from, search->direction);
    if (!hit || hit->cycle < track->first || hit->cycle > track->last)
        return NEVER;
    if (timeline->selection.warp_kind != WARP_CHOSEN)
        follow_warp(timeline, history_trace(track->history), hit->warp);
    return hit->cycle - track->first;
}

SearchResult search_work(Timeline *timeline)
{
    assert(timeline->search.direction != 0 && !timeline->is_seeking);
    TimelineSearch *search = &timeline->search;
    const Track *track = &timeline->tracks[0];
    const Trace *trace = history_trace(track->history);
    Cycle found = find_in_trace(timeline, search);
    Cycle edge = (search->direction > 0 ? trace->until : trace->from - 1) - track->first;
    bool has_more = edge >= 0 && edge <= track->last - track->first &&
                    (edge - timeline->playback.time) * search->direction > 0;
    if (found == NEVER && has_more) {
        timeline_go_to(timeline, edge);
        search->from = edge - search->direction;
        return SEARCH_GOES_ON;
    }
    timeline_go_to(timeline, found != NEVER ? found : search->origin);
    search->direction = 0;
    return found != NEVER ? SEARCH_FOUND : SEARCH_FAILED;
}

void search_start(Timeline *timeline, TimelineSearch search)
{
    assert(timeline->track_count > 0 && search.direction != 0);
    search.origin = timeline->playback.time;
    timeline->playback.is_playing = false;
    timeline->search = search;
}
