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
        beat_follow_time(player);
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
                if (time_is_nearer(time, best, direction) && time_is_nearer(now, time, direction))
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
    const IssueRecord *hit = search_breakpoint(player, track->first + playback->time, 1);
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
    search_start(player, search);
    return true;
}
