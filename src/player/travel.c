/* Moving in time: playing, stepping and jumping to events. An action only sets the playback's time;
 * travel_work() then brings the histories there, in slices, so that keys are never kept waiting. */
#include "player/state.h"

/* Some tens of milliseconds of simulation. */
enum { SEEK_EFFORT = 150000 };

void travel_clear_tracks(Player *player)
{
    for (int i = 0; i < player->track_count; i++) {
        free(player->tracks[i].label);
        free(player->tracks[i].last_values);
    }
    player->track_count = 0;
    player->playback.length = 0;
    playback_move(&player->playback, 0);
    player->is_seeking = false;
    player->search.direction = 0;
}

void travel_add_track(Player *player, History *history, const char *label, Cycle first, Cycle last)
{
    last = MAXIMUM(first, last);
    char *name = label ? string_format("%c  %s", 'A' + player->track_count, label) : NULL;
    Track *track = &player->tracks[player->track_count++];
    const Machine *machine = system_options(history_system(history))->machine;
    *track = (Track){history, name, first, last, machine_cycles(machine, 1)};
    track->playback_mhz = player->tracks[0].own_mhz;
    player->playback.length = MAXIMUM(player->playback.length, track_time(track, last));
    player->is_seeking = true;
}

static void time_moved(Player *player)
{
    player->is_seeking = player->track_count > 0;
    if (player->screen == SCREEN_STEP)
        lesson_time_moved(player);
}

void travel_to(Player *player, Cycle time)
{
    playback_move(&player->playback, time);
    time_moved(player);
}

bool travel_by_event(const Player *player)
{
    const Slot *slot = main_slot(player);
    return slot && slot->view && slot->view->steps_by_event;
}

/* Only the pictures that were asked for count, so that the pace is the same on every screen. */
static Cycle next_change(void *context, Cycle time)
{
    const Player *player = context;
    Cycle next = NEVER;
    for (int i = 0; i < player->track_count; i++) {
        const Track *track = &player->tracks[i];
        Scene scene = scene_of(player, i);
        Cycle cycle = track_cycle(track, time);
        Cycle change = MINIMUM(track->last, history_trace(track->history)->until);
        array_each (slot, &player->slots) {
            if (slot->view && slot->view->next_change && slot->rank < RANK_EXTRA) {
                Cycle own = slot->view->next_change(&scene, cycle);
                change = MINIMUM(change, own);
            }
        }
        if (cycle < track->last)
            next = MINIMUM(next, track_time(track, change));
    }
    return next;
}

void travel_play(Player *player, Cycle stop)
{
    Pace pace = player->screen == SCREEN_PROGRAM ? PACE_FOLLOW : PACE_STORY;
    if (player->track_count > 1 || travel_by_event(player))
        pace = PACE_EVEN;
    playback_play(&player->playback, stop, pace, (Changes){next_change, player});
}

/* Finding events */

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
static const IssueRecord *find_breakpoint(const Player *player, Cycle cycle, int direction)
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

static bool is_nearer(Cycle time, Cycle other, int direction)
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
        best = is_nearer(time, best, search->direction) ? time : best;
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
        find_breakpoint(player, track->first + search->from, search->direction);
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
        return later ? PHRASE("There is no bank conflict after this.")
                     : PHRASE("There is no bank conflict before this.");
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

static void search_on(Player *player)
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

void travel_search(Player *player, Search search)
{
    search.origin = player->playback.time;
    player->playback.is_playing = false;
    player->search = search;
}

static bool may_show_variables(const Player *player)
{
    array_each (slot, &player->slots)
        if (slot->view == view_named("variables"))
            return true;
    return false;
}

/* Stops by on the way, where the warp in the picture has ended. False while there is more to do. */
static bool fetch_last_values(Player *player, int index)
{
    Track *track = &player->tracks[index];
    Scene scene = scene_of(player, index);
    Cycle cycle = may_show_variables(player) ? last_values_cycle(&scene) : NEVER;
    if (cycle == NEVER)
        return true;
    if (!history_seek(track->history, cycle, SEEK_EFFORT))
        return false;
    scene = scene_of(player, index);
    if (last_values_cycle(&scene) != cycle)
        return false;
    LastValues *values = last_values_take(&scene);
    free(track->last_values);
    track->last_values = values;
    return true;
}

static bool seek(Player *player)
{
    for (int i = 0; player->is_seeking && i < player->track_count; i++) {
        const Track *track = &player->tracks[i];
        Cycle cycle = MINIMUM(track_cycle(track, player->playback.time), track->last);
        if (!fetch_last_values(player, i) || !history_seek(track->history, cycle, SEEK_EFFORT))
            return false;
    }
    player->is_seeking = false;
    return true;
}

void travel_work(Player *player)
{
    if (!player->tour.is_exploring && seek(player) && player->search.direction != 0) {
        search_on(player);
        seek(player);
    }
}

void travel_cancel(Player *player)
{
    const Track *track = &player->tracks[0];
    player->search.direction = 0;
    travel_to(player, system_now(history_system(track->history)) - track->first);
}

void travel_tick(Player *player, int elapsed_ms)
{
    Playback *playback = &player->playback;
    Cycle before = playback->time;
    if (playback->is_playing && playback->next_frame == playback->plan.count)
        travel_play(player, playback->stop);
    /* A long way is planned in parts, each once the trace has caught up with the last. */
    if (playback_tick(playback, elapsed_ms) && playback->time < playback->stop)
        playback->is_playing = true;
    if (playback->time != before)
        time_moved(player);
}

/* The nearest time at which something on the timeline starts or ends. */
static Cycle nearest_activity_edge(const Player *player, int direction)
{
    Cycle now = player->playback.time;
    Cycle best = direction > 0 ? player->playback.length : 0;
    for (int i = 0; i < player->track_count; i++) {
        const Track *track = &player->tracks[i];
        array_each (activity, &history_outcome(track->history)->activities) {
            Cycle edges[] = {activity->start, activity->moving, activity->end};
            for (int edge = 0; edge < COUNT_OF(edges); edge++) {
                Cycle time = track_time(track, edges[edge]);
                if (is_nearer(time, best, direction) && is_nearer(now, time, direction))
                    best = time;
            }
        }
    }
    return best;
}

static void toggle_playing(Player *player)
{
    Playback *playback = &player->playback;
    if (playback->is_playing) {
        travel_to(player, playback->time);
        return;
    }
    if (playback->time == playback->length)
        travel_to(player, 0);
    const Track *track = &player->tracks[0];
    const IssueRecord *hit = find_breakpoint(player, track->first + playback->time, 1);
    travel_play(player, hit ? hit->cycle - track->first : playback->length);
}

static void change_speed(Player *player, int direction)
{
    Playback *playback = &player->playback;
    playback->speed = CLAMP(playback->speed + direction, SLOWEST_SPEED, FASTEST_SPEED);
    if (playback->is_playing)
        travel_play(player, playback->stop);
    double factor = (double)(1 << (playback->speed - SLOWEST_SPEED)) / (1 << -SLOWEST_SPEED);
    notify(player, tr(player->phrases, "Playing speed: %g×"), factor);
}

bool travel_perform(Player *player, Action action)
{
    int direction = action.amount < 0 ? -1 : 1;
    Cycle time = player->playback.time;
    Search search = {.direction = direction, .from = time};
    switch (action.kind) {
    case ACTION_CYCLE:
        travel_to(player, travel_by_event(player) ? nearest_activity_edge(player, direction)
                                                  : time + direction);
        return true;
    case ACTION_EDGE: travel_to(player, direction > 0 ? player->playback.length : 0); return true;
    case ACTION_GO_TO_TIME: travel_to(player, action.amount); return true;
    case ACTION_ASK_TIME:
        overlay_open(player, OVERLAY_TIME,
                     travel_by_event(player) ? PHRASE("Go to microsecond") : PHRASE("Go to cycle"));
        return true;
    case ACTION_PLAY: toggle_playing(player); return true;
    case ACTION_REPLAY:
        travel_to(player, 0);
        toggle_playing(player);
        return true;
    case ACTION_SPEED: change_speed(player, direction); return true;
    case ACTION_INSTRUCTION: search.kind = EVENT_INSTRUCTION; break;
    case ACTION_DIVERGENCE: search.kind = EVENT_DIVERGENCE; break;
    case ACTION_CONFLICT: search.kind = EVENT_CONFLICT; break;
    case ACTION_MISS: search.kind = EVENT_MISS; break;
    default: return false;
    }
    travel_search(player, search);
    return true;
}
