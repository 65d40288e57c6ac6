/* The beats of a step: its opening text, its pauses and its end. The beat follows the time, and
 * Space plays from one to the next. */
#include "player/state.h"

Cycle beat_time(const Player *player, int beat)
{
    const Stage *stage = player->reading.stage;
    if (beat == 0 || player->track_count == 0)
        return 0;
    if (beat > stage->pauses.count)
        return player->playback.length;
    Cycle time = stage->pauses.items[beat - 1].cycle - player->tracks[0].first;
    return CLAMP(time, 0, player->playback.length);
}

int beat_last(const Player *player)
{
    const Stage *stage = player->reading.stage;
    if (!stage)
        return 0;
    bool has_end = stage->after || stage->question.ask ||
                   beat_time(player, stage->pauses.count) < player->playback.length;
    return stage->pauses.count + has_end;
}

/* Several beats may share one time; arriving there gives the first of them. */
void beat_follow_time(Player *player)
{
    Cycle time = player->playback.time;
    int *beat = &player->reading.beat;
    while (*beat > 0 && beat_time(player, *beat) > time)
        --*beat;
    while (*beat < beat_last(player) && beat_time(player, *beat) < time &&
           beat_time(player, *beat + 1) <= time)
        ++*beat;
}

void beat_go_to(Player *player, int beat)
{
    player->reading.beat = CLAMP(beat, 0, beat_last(player));
    travel_to(player, beat_time(player, player->reading.beat));
}

void beat_go_on(Player *player)
{
    Reading *reading = &player->reading;
    if (lesson_is_asking(player) && !guess_close(player))
        return;
    if (player->selection.warp_kind == WARP_FOUND)
        player->selection.warp_kind = WARP_ANY;
    if (player->panel != PANEL_ERROR || reading->stage)
        player->panel = PANEL_NONE;

    if (reading->beat >= beat_last(player)) {
        lesson_go_to_step(player, reading->step + 1);
        return;
    }
    Cycle stop = beat_time(player, reading->beat + 1);
    if (player->playback.is_playing || stop == player->playback.time)
        beat_go_to(player, reading->beat + 1);
    else
        travel_play(player, stop);
}

void beat_open_last(Player *player, int step)
{
    lesson_open_step(player, step);
    beat_go_to(player, lesson_is_asking(player) ? 0 : beat_last(player));
}

void beat_go_back(Player *player)
{
    Reading *reading = &player->reading;
    if (player->playback.time > beat_time(player, reading->beat) || player->playback.is_playing) {
        beat_go_to(player, reading->beat);
    } else if (reading->beat > 0) {
        beat_go_to(player, reading->beat - 1);
    } else if (reading->step > 0) {
        beat_open_last(player, reading->step - 1);
    }
}
