/* Takes over a step that the lesson has staged: its runs become tracks, and its views pictures. */
#include "player/state.h"

void staging_drop(Player *player)
{
    travel_clear_tracks(player);
    if (player->reading.stage)
        stage_free(player->reading.stage);
    player->reading.stage = NULL;
}

static void show_stage_pictures(Player *player, const Stage *stage)
{
    slots_clear(player);
    slots_add(player, (Slot){.is_goals = stage->challenge.goals.count > 0, .rank = RANK_MAIN});
    slots_add(player, (Slot){.figure = stage->figure, .rank = RANK_WANTED});
    slots_add(player, (Slot){.drawing = stage->drawing, .rank = RANK_WANTED});
    if (stage->racer_count == 0)
        return;
    bool presenting = player->options.presenting;
    array_each (view, &stage->views) {
        Rank rank = *view == stage->main_view ? RANK_MAIN : presenting ? RANK_EXTRA : RANK_WANTED;
        slots_add(player, (Slot){.view = *view, .rank = rank});
    }
    for (int i = 0; !presenting && i < stage->more_views.count; i++)
        slots_add(player, (Slot){.view = stage->more_views.items[i], .rank = RANK_EXTRA});
    if (stage->is_introductory)
        return;
    /* These suit any kernel. */
    static const char *const fillers[] = {"source", "arrays", "variables", "counters"};
    for (int i = 0; !presenting && !travel_by_event(player) && i < COUNT_OF(fillers); i++)
        slots_add(player, (Slot){.view = view_named(fillers[i]), .rank = RANK_FILLER});
    if (!presenting && travel_by_event(player))
        slots_add(player, (Slot){.view = view_named("spending"), .rank = RANK_FILLER});
}

/* The student's choice of views outlives a turn of a knob, but what was the old stage's cannot. */
static void renew_stage_pictures(Player *player, const Stage *stage)
{
    bool is_alike = stage->racer_count > 0;
    array_each (slot, &player->slots) {
        slot->figure = slot->figure ? stage->figure : NULL;
        slot->drawing = slot->drawing ? stage->drawing : NULL;
        is_alike &= slot->view || slot->figure || slot->drawing || slot->is_goals;
    }
    if (!is_alike)
        show_stage_pictures(player, stage);
}

static void adopt_stage(Player *player, Stage *stage)
{
    staging_drop(player);
    player->reading.stage = stage;
    /* The explanation would give the solution away. */
    if (lesson_challenge(player) && !stage->challenge.is_solved)
        stage->after = NULL;
    for (int i = 0; i < stage->racer_count; i++) {
        const Racer *racer = &stage->racers[i];
        travel_add_track(player, racer->history, racer->label, racer->first_cycle,
                         history_outcome(racer->history)->last_cycle);
    }
    clear_error(player);
    editing_watch_files(player);
}

static void reset_selection(Player *player, const Stage *stage)
{
    player->selection = (Selection){.lane = stage->lane, .line = stage->line, .activity = NONE};
    player->show_instructions = stage->show_instructions;
}

/* A solved challenge opens at its explanation, and a failed one at the cycle that shows why. At the
 * end of a run that is the picture of a wrong result, which the code must not crowd out. */
static void show_challenge_outcome(Player *player)
{
    const Challenge *challenge = lesson_challenge(player);
    player->reading.briefing = NEVER;
    if (!challenge)
        return;
    beat_go_to(player, challenge->is_solved ? beat_last(player) : 0);
    if (challenge->is_solved) {
        lesson_note_progress(player, false);
        return;
    }
    if (challenge->failing_cycle != NEVER && player->track_count > 0)
        travel_to(player, challenge->failing_cycle - player->tracks[0].first);
    if (player->playback.time < player->playback.length)
        player->reading.briefing = player->playback.time;
}

bool staging_redo(Player *player, StageOptions options)
{
    Reading *reading = &player->reading;
    Diagnostics diagnostics = {0};
    Stage *stage =
        stage_with_progress(player, reading->lesson, reading->step, options, &diagnostics);
    if (!stage) {
        show_error(player, &diagnostics);
        return false;
    }
    diagnostics_free(&diagnostics);

    bool is_first = !reading->stage;
    bool was_at_end = reading->beat > 0 && reading->beat == beat_last(player);
    adopt_stage(player, stage);
    reading->options = options;
    if (is_first) {
        show_stage_pictures(player, stage);
        reset_selection(player, stage);
    } else {
        renew_stage_pictures(player, stage);
    }
    if (player->track_count > 0)
        select_sm(player, player->selection.sm);
    beat_go_to(player, was_at_end ? beat_last(player) : reading->beat);
    show_challenge_outcome(player);
    return true;
}

void staging_replace(Player *player, Stage *stage)
{
    adopt_stage(player, stage);
    show_stage_pictures(player, stage);
    reset_selection(player, stage);
    beat_go_to(player, lesson_is_asking(player) ? 0 : player->reading.beat);
    show_challenge_outcome(player);
}
