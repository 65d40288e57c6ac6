/* Finds the next or the previous event or breakpoint. A trace may hold only a part of its run, so a
 * search goes from one part to the next, with a seek in between. */
#include "player/state.h"

static const Instruction *instruction_of(const History *history, int issue)
{
    const Program *program = system_options(history_system(history))->program;
    return &program->code.items[history_trace(history)->issues.items[issue].pc];
}

static bool enters_breakpoint(const Player *player, const History *history, int issue)
{
    const Trace *trace = history_trace(history);
    const IssueRecord *record = &trace->issues.items[issue];
    int line = instruction_of(history, issue)->span.line;
    array_each (breakpoint, &player->tour.breakpoints) {
        if (*breakpoint == line) {
            int before = trace_issue_at(trace, record->warp, record->cycle - 1);
            return before == NONE || instruction_of(history, before)->span.line != line;
        }
    }
    return false;
}

/* The nearest issue, in the trace, with which a warp comes to a line that has a breakpoint. */
const IssueRecord *search_breakpoint(const Player *player, Cycle cycle, int direction)
{
    const History *history = player->tracks[0].history;
    const Trace *trace = history_trace(history);
    int warp = player->selection.warp_kind == WARP_CHOSEN ? scene_of(player, 0).warp : NONE;
    int issue = direction > 0 ? trace_issue_at(trace, NONE, cycle) + 1
                              : trace_issue_at(trace, NONE, cycle - 1);
    for (; issue >= 0 && issue < trace->issues.count; issue += direction) {
        const IssueRecord *record = &trace->issues.items[issue];
        if ((warp == NONE || record->warp == warp) && enters_breakpoint(player, history, issue))
            return record;
    }
    return NULL;
}

static void follow_warp(Player *player, const Trace *trace, int warp)
{
    select_warp(player, &trace->warps.items[warp]);
    player->selection.warp_kind = WARP_FOUND;
}

/* The time of the nearest event on one track, or NEVER. */
static Cycle find_on_track(const Player *player, int index, const Search *search, int warp)
{
    const Track *track = &player->tracks[index];
    EventFilter filter = {search->kind, warp, search->line};
    /* Backwards, only cycles that an earlier time shows are of use. */
    Cycle from = search->direction > 0 ? track_cycle(track, search->from)
                                       : track_cycle(track, search->from - 1) + 1;
    Cycle cycle = search->direction > 0 ? event_after(track->history, filter, from)
                                        : event_before(track->history, filter, from);
    return cycle >= track->first && cycle <= track->last ? track_time(track, cycle) : NEVER;
}

bool time_is_nearer(Cycle time, Cycle other, int direction)
{
    return time != NEVER && (other == NEVER || (direction > 0 ? time < other : time > other));
}

/* An event of the warp in the picture if it has one; else of any warp, which is then followed. */
static Cycle find_event(Player *player, const Search *search)
{
    Cycle best = NEVER;
    for (int i = 0; i < player->track_count; i++) {
        Scene scene = scene_of(player, i);
        int warp = scene_warp(&scene);
        Cycle time = warp == NONE ? NEVER : find_on_track(player, i, search, warp);
        best = time_is_nearer(time, best, search->direction) ? time : best;
    }
    for (int i = 0; i < player->track_count && best == NEVER; i++) {
        best = find_on_track(player, i, search, NONE);
        const Trace *trace = history_trace(player->tracks[i].history);
        Cycle cycle = best == NEVER ? 0 : track_cycle(&player->tracks[i], best);
        for (int warp = 0; best != NEVER && warp < trace->warps.count; warp++) {
            const WarpRecord *record = &trace->warps.items[warp];
            if (record->start <= cycle && cycle <= record->end &&
                find_on_track(player, i, search, warp) == best) {
                follow_warp(player, trace, warp);
                break;
            }
        }
    }
    return best;
}

static Cycle find_in_trace(Player *player, const Search *search)
{
    if (!search->for_breakpoint)
        return find_event(player, search);
    const Track *track = &player->tracks[0];
    const IssueRecord *hit =
        search_breakpoint(player, track->first + search->from, search->direction);
    if (!hit || hit->cycle < track->first || hit->cycle > track->last)
        return NEVER;
    if (player->selection.warp_kind != WARP_CHOSEN)
        follow_warp(player, history_trace(track->history), hit->warp);
    return hit->cycle - track->first;
}

static const char *nothing_found(const Search *search)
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

/* A program's timeline is too coarse to show what was found. */
static void descend_to_event(Player *player)
{
    if (player->screen != SCREEN_PROGRAM || player->tour.level >= LEVEL_SM)
        return;
    int launch = program_launch_at(player, player->tracks[0].first + player->playback.time);
    if (launch != NONE) {
        player->selection.activity = launch;
        program_set_level(player, LEVEL_WARP);
    }
}

void search_on(Player *player)
{
    Search search = player->search;
    const Track *track = &player->tracks[0];
    const Trace *trace = history_trace(track->history);
    Cycle found = find_in_trace(player, &search);
    Cycle edge = (search.direction > 0 ? trace->until : trace->from - 1) - track->first;
    bool has_more = edge >= 0 && edge <= track->last - track->first &&
                    (edge - player->playback.time) * search.direction > 0;
    player->search.direction = 0;
    if (found != NEVER) {
        travel_to(player, found);
        descend_to_event(player);
    } else if (has_more) {
        travel_to(player, edge);
        search.from = edge - search.direction;
        player->search = search;
    } else {
        travel_to(player, search.origin);
        notify(player, "%s", tr(player->phrases, nothing_found(&search)));
    }
}

void search_start(Player *player, Search search)
{
    search.origin = player->playback.time;
    player->playback.is_playing = false;
    player->search = search;
}
