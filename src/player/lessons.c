/* Playing a lesson: its steps, the beats within a step, predictions and knobs. */
#include "player/state.h"

enum { MAX_ANSWER_BYTES = 16 };

static const Step *current_step(const Player *player)
{
    return &player->reading.lesson->steps.items[player->reading.step];
}

static Guess *current_guess(const Player *player)
{
    return &player->reading.guesses[player->reading.step];
}

bool lesson_is_asking(const Player *player)
{
    const Stage *stage = player->reading.stage;
    return player->screen == SCREEN_STEP && stage && stage->question.ask &&
           current_guess(player)->state == GUESS_OPEN;
}

const Challenge *lesson_challenge(const Player *player)
{
    const Stage *stage = player->reading.stage;
    return stage && stage->challenge.goals.count > 0 ? &stage->challenge : NULL;
}

/* Beats */

Cycle lesson_beat_time(const Player *player, int beat)
{
    const Stage *stage = player->reading.stage;
    if (beat == 0 || player->track_count == 0)
        return 0;
    if (beat > stage->pauses.count)
        return player->playback.length;
    Cycle time = stage->pauses.items[beat - 1].cycle - player->tracks[0].first;
    return CLAMP(time, 0, player->playback.length);
}

int lesson_last_beat(const Player *player)
{
    const Stage *stage = player->reading.stage;
    if (!stage)
        return 0;
    bool has_end = stage->after || stage->question.ask ||
                   lesson_beat_time(player, stage->pauses.count) < player->playback.length;
    return stage->pauses.count + has_end;
}

/* Several beats may share one time; arriving there gives the first of them. */
void lesson_time_moved(Player *player)
{
    Cycle time = player->playback.time;
    int *beat = &player->reading.beat;
    while (*beat > 0 && lesson_beat_time(player, *beat) > time)
        --*beat;
    while (*beat < lesson_last_beat(player) && lesson_beat_time(player, *beat) < time &&
           lesson_beat_time(player, *beat + 1) <= time)
        ++*beat;
}

static void go_to_beat(Player *player, int beat)
{
    player->reading.beat = CLAMP(beat, 0, lesson_last_beat(player));
    travel_to(player, lesson_beat_time(player, player->reading.beat));
}

/* Stages */

static void drop_stage(Player *player)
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
    drop_stage(player);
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

/* Looking at the solution solves nothing. */
static void note_progress(Player *player, bool is_finished)
{
    Progress *progress = player->options.progress;
    const Reading *reading = &player->reading;
    const Challenge *challenge = lesson_challenge(player);
    LessonProgress news = {.is_finished = is_finished, .step = reading->step};
    if (challenge && challenge->is_solved && reading->options.edited_code)
        news.solved = progress_step_bit(reading->step);
    if (progress && !progress_note(progress, reading->lesson->id, news))
        notify(player, tr(player->phrases, "Progress cannot be saved in %s."),
               progress_folder(progress));
}

/* A solved challenge opens at its explanation, and a failed one at the cycle that shows why. */
static void show_challenge_outcome(Player *player)
{
    const Challenge *challenge = lesson_challenge(player);
    if (!challenge)
        return;
    if (challenge->is_solved)
        note_progress(player, false);
    go_to_beat(player, challenge->is_solved ? lesson_last_beat(player) : 0);
    if (!challenge->is_solved && challenge->failing_cycle != NEVER && player->track_count > 0)
        travel_to(player, challenge->failing_cycle - player->tracks[0].first);
}

bool lesson_restage(Player *player, StageOptions options)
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
    bool was_at_end = reading->beat > 0 && reading->beat == lesson_last_beat(player);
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
    go_to_beat(player, was_at_end ? lesson_last_beat(player) : reading->beat);
    show_challenge_outcome(player);
    return true;
}

/* A knob with one value is only a label. */
static int next_turnable_knob(const Step *step, int after)
{
    for (int i = 1; i <= step->knobs.count; i++) {
        int knob = (after + i) % step->knobs.count;
        if (step->knobs.items[knob].values.count > 1)
            return knob;
    }
    return NONE;
}

static void open_step(Player *player, int step)
{
    Reading *reading = &player->reading;
    drop_stage(player);
    editing_stop(player);
    slots_clear(player);
    player->screen = SCREEN_STEP;
    player->panel = PANEL_NONE;
    reading->step = CLAMP(step, 0, reading->lesson->steps.count - 1);
    reading->beat = 0;
    reading->options = (StageOptions){0};
    reading->knob = next_turnable_knob(current_step(player), NONE);
    reading->hints_shown = 0;
    if (lesson_restage(player, reading->options) && lesson_challenge(player))
        editing_start_challenge(player);
    note_progress(player, false);
}

static void finish(Player *player)
{
    drop_stage(player);
    slots_clear(player);
    player->screen = SCREEN_FINISH;
    player->panel = PANEL_NONE;
    map_load_course(player);
    note_progress(player, true);
}

static void go_to_step(Player *player, int step)
{
    if (step >= player->reading.lesson->steps.count)
        finish(player);
    else if (step >= 0)
        open_step(player, step);
}

/* Lessons */

static void free_lesson(Reading *reading)
{
    for (int i = 0; i < reading->lesson->steps.count; i++)
        text_free(&reading->guesses[i].typed);
    free(reading->guesses);
    lesson_free(reading->lesson);
}

static void adopt_lesson(Reading *reading, Lesson *lesson)
{
    reading->lesson = lesson;
    reading->guesses = allocate(sizeof(Guess) * (size_t)lesson->steps.count);
}

void lesson_close(Player *player)
{
    Reading *reading = &player->reading;
    if (!reading->lesson)
        return;
    drop_stage(player);
    slots_clear(player);
    clear_error(player);
    watch_clear(&player->watch);
    free_lesson(reading);
    free(reading->name);
    free(reading->copy);
    *reading = (Reading){0};
}

bool player_open_lesson(Player *player, const char *name, int step, Diagnostics *diagnostics)
{
    Lesson *lesson = lesson_load(name, player->options.language, diagnostics);
    if (!lesson)
        return false;
    if (step >= lesson->steps.count) {
        report_error(diagnostics, NO_SPAN, "there is no step %d: '%s' has %d", step + 1, lesson->id,
                     lesson->steps.count);
        lesson_free(lesson);
        return false;
    }
    lesson_close(player);
    adopt_lesson(&player->reading, lesson);
    player->reading.name = string_copy(name);
    open_step(player, step);
    travel_work(player);
    return true;
}

static StageOptions options_that_fit(StageOptions options, const Step *step)
{
    for (int i = 0; i < MAX_KNOBS; i++)
        if (i >= step->knobs.count || options.knobs[i] >= step->knobs.items[i].values.count)
            options.knobs[i] = 0;
    return options;
}

/* Nothing is replaced until both the lesson and its open step have loaded without an error. */
static void announce_reload(Player *player, const Stage *stage)
{
    const Reading *reading = &player->reading;
    const Claim *claim = reading->copy ? NULL : stage->broken_claims.items;
    if (claim)
        notify(player, tr(player->phrases, "The claim on line %d does not hold: %s"),
               claim->span.line, claim->text);
    else
        notify(player, tr(player->phrases, "Reloaded %s."),
               reading->copy ? reading->copy : reading->name);
}

void lesson_reload(Player *player)
{
    Reading *reading = &player->reading;
    Diagnostics diagnostics = {0};
    Lesson *lesson = lesson_load(reading->name, player->options.language, &diagnostics);
    int step = lesson ? MINIMUM(reading->step, lesson->steps.count - 1) : 0;
    StageOptions options = reading->options;
    options.edited_code = reading->copy;
    options.use_solution = false;
    if (lesson)
        options = options_that_fit(options, &lesson->steps.items[step]);
    Stage *stage = lesson ? stage_with_progress(player, lesson, step, options, &diagnostics) : NULL;
    if (!stage) {
        if (lesson)
            lesson_free(lesson);
        show_error(player, &diagnostics);
        return;
    }
    diagnostics_free(&diagnostics);

    int guessed = current_guess(player)->state != GUESS_OPEN;
    adopt_stage(player, stage);
    free_lesson(reading);
    adopt_lesson(reading, lesson);
    player->screen = SCREEN_STEP;
    reading->step = step;
    reading->options = options;
    reading->knob = next_turnable_knob(current_step(player), NONE);
    current_guess(player)->state = guessed ? GUESS_SKIPPED : GUESS_OPEN;
    show_stage_pictures(player, stage);
    reset_selection(player, stage);
    go_to_beat(player, lesson_is_asking(player) ? 0 : reading->beat);
    show_challenge_outcome(player);
    announce_reload(player, stage);
}

/* Predictions */

static void choose(Player *player, int choice)
{
    Text *typed = &current_guess(player)->typed;
    text_free(typed);
    text_format(typed, "%d", choice + 1);
}

static void move_choice(Player *player, int direction)
{
    int count = player->reading.stage->question.choices.count;
    int chosen = (int)strtol(text_string(&current_guess(player)->typed), NULL, 10) - 1;
    choose(player,
           chosen == NONE && direction < 0 ? count - 1 : (chosen + direction + count) % count);
}

bool lesson_type(Player *player, Input input)
{
    if (!lesson_is_asking(player))
        return false;
    Text *typed = &current_guess(player)->typed;
    int choices = player->reading.stage->question.choices.count;
    if (input.key == INPUT_BACKSPACE)
        return typed->length > 0 && type_into(typed, input.key);
    if (choices > 0) {
        bool is_choice = input.key >= '1' && input.key < '1' + (uint32_t)MINIMUM(choices, 9);
        if (is_choice)
            choose(player, (int)input.key - '1');
        return is_choice;
    }
    const char *allowed = typed->length > 0 ? "0123456789.,%x" : "0123456789";
    if (input.key == 0 || input.key >= 0x80 || !strchr(allowed, (int)input.key))
        return false;
    return typed->length >= MAX_ANSWER_BYTES || type_into(typed, input.key);
}

static bool close_question(Player *player)
{
    Guess *guess = current_guess(player);
    if (guess->typed.length == 0) {
        guess->state = GUESS_SKIPPED;
        return true;
    }
    Verdict verdict = question_judge(&player->reading.stage->question, text_string(&guess->typed));
    if (verdict == ANSWER_UNREADABLE) {
        notify(player, tr(player->phrases, "“%s” is not a number. Type it again, or skip."),
               text_string(&guess->typed));
        text_free(&guess->typed);
        return false;
    }
    guess->state = verdict == ANSWER_RIGHT ? GUESS_RIGHT : GUESS_WRONG;
    return true;
}

/* Going on and back */

static void go_on(Player *player)
{
    Reading *reading = &player->reading;
    if (lesson_is_asking(player) && !close_question(player))
        return;
    if (player->selection.warp_kind == WARP_FOUND)
        player->selection.warp_kind = WARP_ANY;
    if (player->panel != PANEL_ERROR || reading->stage)
        player->panel = PANEL_NONE;

    if (reading->beat >= lesson_last_beat(player)) {
        go_to_step(player, reading->step + 1);
        return;
    }
    Cycle stop = lesson_beat_time(player, reading->beat + 1);
    if (player->playback.is_playing || stop == player->playback.time)
        go_to_beat(player, reading->beat + 1);
    else
        travel_play(player, stop);
}

static void go_back(Player *player)
{
    Reading *reading = &player->reading;
    if (player->playback.time > lesson_beat_time(player, reading->beat) ||
        player->playback.is_playing) {
        go_to_beat(player, reading->beat);
    } else if (reading->beat > 0) {
        go_to_beat(player, reading->beat - 1);
    } else if (reading->step > 0) {
        open_step(player, reading->step - 1);
        go_to_beat(player, lesson_is_asking(player) ? 0 : lesson_last_beat(player));
    }
}

static void list_steps(Player *player)
{
    static const char *const kinds[] = {[STEP_SHOW] = NULL,
                                        [STEP_PREDICT] = PHRASE("predict"),
                                        [STEP_COMPARE] = PHRASE("race"),
                                        [STEP_CHALLENGE] = PHRASE("challenge")};
    const Reading *reading = &player->reading;
    const Progress *progress = player->options.progress;
    overlay_open(player, OVERLAY_MENU, PHRASE("Jump to a step"));
    for (int i = 0; i < reading->lesson->steps.count; i++) {
        const Step *step = &reading->lesson->steps.items[i];
        const char *kind = kinds[step->kind] ? tr(player->phrases, kinds[step->kind]) : NULL;
        bool is_solved =
            progress && (progress_of(progress, reading->lesson->id).solved & progress_step_bit(i));
        overlay_add_item(player, (MenuItem){step->title, kind, is_solved, {ACTION_GO_TO_STEP, i}});
    }
    player->overlay.cursor = reading->step;
}

/* Trying things */

static void set_knob(Player *player, int knob, int value)
{
    StageOptions options = player->reading.options;
    int count = current_step(player)->knobs.items[knob].values.count;
    options.knobs[knob] = (value + count) % count;
    player->reading.knob = knob;
    Guess *guess = current_guess(player);
    /* The guess was about another run. */
    if (lesson_restage(player, options) && guess->state != GUESS_OPEN)
        guess->state = GUESS_SKIPPED;
}

static void turn_knob(Player *player, int direction)
{
    const Reading *reading = &player->reading;
    if (reading->knob == NONE)
        notify(player, "%s", tr(player->phrases, "This step has no knob to turn."));
    else
        set_knob(player, reading->knob, reading->options.knobs[reading->knob] + direction);
}

static void flip_optimiser(Player *player)
{
    StageOptions options = player->reading.options;
    options.flip_optimiser = !options.flip_optimiser;
    if (lesson_restage(player, options) && options.flip_optimiser)
        notify(player, "%s",
               tr(player->phrases, "The words were written for the other setting: o flips back."));
}

static bool gives_the_answer_away(ActionKind kind)
{
    switch (kind) {
    case ACTION_CYCLE:
    case ACTION_EDGE:
    case ACTION_INSTRUCTION:
    case ACTION_DIVERGENCE:
    case ACTION_CONFLICT:
    case ACTION_MISS:
    case ACTION_PLAY:
    case ACTION_REPLAY:
    case ACTION_ASK_TIME:
    case ACTION_GO_TO_TIME: return true;
    default: return false;
    }
}

static bool perform_while_asking(Player *player, Action action)
{
    bool has_choices = player->reading.stage->question.choices.count > 0;
    if (has_choices && (action.kind == ACTION_SELECT || action.kind == ACTION_CYCLE))
        move_choice(player, (int)action.amount);
    else if (action.kind == ACTION_CHOOSE)
        choose(player, (int)action.amount);
    else if (gives_the_answer_away(action.kind))
        notify(player, "%s", tr(player->phrases, "Guess first, or press space to skip."));
    else
        return false;
    return true;
}

static void perform_at_finish(Player *player, Action action)
{
    const CourseEntry *next = map_next_lesson(player);
    if ((action.kind == ACTION_GO_ON || action.kind == ACTION_STEP) && action.amount < 0) {
        open_step(player, player->reading.step);
        go_to_beat(player, lesson_is_asking(player) ? 0 : lesson_last_beat(player));
    } else if (action.kind == ACTION_ENTER && next) {
        map_open_entry(player, next);
    } else if (action.kind == ACTION_ENTER) {
        map_show(player);
    } else if (action.kind == ACTION_GO_ON) {
        notify(player, "%s",
               tr(player->phrases,
                  next ? PHRASE("That was the last step: enter opens the next lesson.")
                       : PHRASE("That was the last step: enter opens the course map.")));
    }
}

static bool perform_in_step(Player *player, Action action)
{
    Reading *reading = &player->reading;
    int amount = (int)action.amount;
    switch (action.kind) {
    case ACTION_ENTER:
    case ACTION_GO_ON: (amount > 0 ? go_on : go_back)(player); return true;
    case ACTION_STEP: go_to_step(player, reading->step + amount); return true;
    case ACTION_TURN_KNOB: turn_knob(player, amount); return true;
    case ACTION_SET_KNOB: set_knob(player, amount % MAX_KNOBS, amount / MAX_KNOBS); return true;
    case ACTION_NEXT_KNOB:
        reading->knob = next_turnable_knob(current_step(player), reading->knob);
        return true;
    case ACTION_FLIP_OPTIMISER: flip_optimiser(player); return true;
    case ACTION_EDIT: (amount > 0 ? editing_open : editing_undo)(player); return true;
    case ACTION_HINT: (amount > 0 ? editing_hint : editing_toggle_solution)(player); return true;
    default: return lesson_is_asking(player) && perform_while_asking(player, action);
    }
}

bool lesson_perform(Player *player, Action action)
{
    if (action.kind == ACTION_LEAVE)
        map_show(player);
    else if (action.kind == ACTION_LIST_STEPS)
        list_steps(player);
    else if (action.kind == ACTION_GO_TO_STEP)
        go_to_step(player, (int)action.amount);
    else if (player->screen == SCREEN_FINISH)
        perform_at_finish(player, action);
    else
        return perform_in_step(player, action);
    return true;
}
