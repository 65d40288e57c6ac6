/* Playing a lesson: opening it, moving among its steps, and loading it again after a save. */
#include "player/state.h"

const Step *lesson_step(const Player *player)
{
    return &player->reading.lesson->steps.items[player->reading.step];
}

const Challenge *lesson_challenge(const Player *player)
{
    const Stage *stage = player->reading.stage;
    return stage && stage->challenge.goals.count > 0 ? &stage->challenge : NULL;
}

/* Looking at the solution solves nothing. */
void lesson_note_progress(Player *player, bool is_finished)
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

void lesson_open_step(Player *player, int step)
{
    Reading *reading = &player->reading;
    staging_drop(player);
    editing_stop(player);
    slots_clear(player);
    player->screen = SCREEN_STEP;
    player->panel = PANEL_NONE;
    reading->step = CLAMP(step, 0, reading->lesson->steps.count - 1);
    reading->beat = 0;
    reading->is_unstaged = false;
    reading->options = (StageOptions){0};
    reading->knob = knob_after(lesson_step(player), NONE);
    reading->hints_shown = 0;
    if (staging_redo(player, reading->options) && lesson_challenge(player))
        editing_start_challenge(player);
    lesson_note_progress(player, false);
}

static void finish(Player *player)
{
    staging_drop(player);
    slots_clear(player);
    player->screen = SCREEN_FINISH;
    player->panel = PANEL_NONE;
    map_load_course(player);
    lesson_note_progress(player, true);
}

void lesson_go_to_step(Player *player, int step)
{
    if (step >= player->reading.lesson->steps.count)
        finish(player);
    else if (step >= 0)
        lesson_open_step(player, step);
}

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
    staging_drop(player);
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
    if (!lesson_has_step(lesson, step, diagnostics)) {
        lesson_free(lesson);
        return false;
    }
    lesson_close(player);
    adopt_lesson(&player->reading, lesson);
    player->reading.name = string_copy(name);
    player->screen = SCREEN_STEP;
    player->reading.step = MAXIMUM(step, 0);
    player->reading.is_unstaged = player->options.stages_on_tick && !player->waiter.show;
    if (!player->reading.is_unstaged)
        player_go_to_step(player, step);
    return true;
}

void player_go_to_step(Player *player, int step)
{
    lesson_open_step(player, step);
    travel_work(player);
}

static StageOptions options_that_fit(StageOptions options, const Step *step)
{
    for (int i = 0; i < MAX_KNOBS; i++)
        if (i >= step->knobs.count || options.knobs[i] >= step->knobs.items[i].values.count)
            options.knobs[i] = 0;
    return options;
}

static void announce_reload(Player *player, const Stage *stage)
{
    const Reading *reading = &player->reading;
    const Claim *claim = reading->copy ? NULL : stage->broken_claims.items;
    if (claim)
        notify(player, tr(player->phrases, "The claim on line %d does not hold: %s"),
               claim->span.line, claim->text);
    else if (!(reading->copy && stage->challenge.is_solved))
        notify(player, tr(player->phrases, "Reloaded %s."),
               reading->copy ? reading->copy : reading->name);
}

/* Saving an answer to a challenge must not cost the student the guesses made so far. An author's
 * save may have changed the questions, so then only the open step's stays answered. */
static void replace_lesson(Reading *reading, Lesson *lesson)
{
    Reading old = *reading;
    adopt_lesson(reading, lesson);
    for (int i = 0; i < MINIMUM(old.lesson->steps.count, lesson->steps.count); i++) {
        if (reading->copy && i != reading->step) {
            reading->guesses[i] = old.guesses[i];
            old.guesses[i] = (Guess){0};
        } else if (i == reading->step && old.guesses[i].state != GUESS_OPEN) {
            reading->guesses[i].state = GUESS_SKIPPED;
        }
    }
    free_lesson(&old);
}

/* Nothing is replaced until both the lesson and its open step have loaded without an error. */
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

    staging_drop(player);
    replace_lesson(reading, lesson);
    player->screen = SCREEN_STEP;
    reading->step = step;
    reading->options = options;
    reading->knob = knob_after(lesson_step(player), NONE);
    staging_replace(player, stage);
    announce_reload(player, stage);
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

static void flip_optimiser(Player *player)
{
    StageOptions options = player->reading.options;
    options.flip_optimiser = !options.flip_optimiser;
    if (staging_redo(player, options) && options.flip_optimiser)
        notify(player, "%s",
               tr(player->phrases, "The words were written for the other setting: o flips back."));
}

static void perform_at_finish(Player *player, Action action)
{
    const CourseEntry *next = map_next_lesson(player);
    if ((action.kind == ACTION_GO_ON || action.kind == ACTION_STEP) && action.amount < 0) {
        beat_open_last(player, player->reading.step);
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
    case ACTION_GO_ON: (amount > 0 ? beat_go_on : beat_go_back)(player); return true;
    case ACTION_STEP: lesson_go_to_step(player, reading->step + amount); return true;
    case ACTION_TURN_KNOB: knob_turn(player, amount); return true;
    case ACTION_SET_KNOB: knob_set(player, amount % MAX_KNOBS, amount / MAX_KNOBS); return true;
    case ACTION_NEXT_KNOB:
        reading->knob = knob_after(lesson_step(player), reading->knob);
        return true;
    case ACTION_FLIP_OPTIMISER: flip_optimiser(player); return true;
    case ACTION_EDIT: (amount > 0 ? editing_open : editing_undo)(player); return true;
    case ACTION_HINT: (amount > 0 ? editing_hint : editing_toggle_solution)(player); return true;
    default: return lesson_is_asking(player) && guess_perform(player, action);
    }
}

bool lesson_perform(Player *player, Action action)
{
    if (action.kind == ACTION_LEAVE)
        map_show(player);
    else if (action.kind == ACTION_LIST_STEPS)
        list_steps(player);
    else if (action.kind == ACTION_GO_TO_STEP)
        lesson_go_to_step(player, (int)action.amount);
    else if (player->screen == SCREEN_FINISH)
        perform_at_finish(player, action);
    else
        return perform_in_step(player, action);
    return true;
}
