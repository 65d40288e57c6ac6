/* Ticks, and loading a lesson again after a save. */
#include "player/modes/lesson/work.h"

#include "lesson/matching.h"
#include "platform/file.h"
#include "player/modes/lesson/beats.h"
#include "player/modes/lesson/editing.h"
#include "player/modes/lesson/knobs.h"
#include "player/modes/lesson/staging.h"
#include "player/modes/lesson/tour.h"
#include "player/viewer/transport.h"

static StageOptions options_that_fit(StageOptions options, const Step *step)
{
    for (int i = 0; i < MAX_KNOBS; i++)
        if (i >= step->knobs.count || options.knobs[i] >= step->knobs.items[i].values.count)
            options.knobs[i] = 0;
    return options;
}

/* Claims are about the author's code, and a solved challenge speaks for itself. */
static void announce_reload(LessonSession *session)
{
    Shell *shell = session->shell;
    const Claim *claim = session->copy ? NULL : session->stage->broken_claims.items;
    if (claim)
        notify(shell, tr(shell->phrases, "The claim on line %d does not hold: %s"),
               claim->span.line, claim->text);
    else if (!(session->copy && session->stage->challenge.is_solved))
        notify(shell, tr(shell->phrases, "Reloaded %s."),
               session->copy ? path_name(session->copy) : session->name);
}

/* Where the open step stands in a new version of its lesson; NONE if it is not there. */
static int follow_open_step(const LessonSession *session, const Lesson *lesson)
{
    int *match = match_steps(&lesson->outline, &session->lesson->outline);
    int step = match[session->step];
    free(match);
    return step;
}

/* Saving an answer to a challenge must not cost the student the guesses made so far. An author's
 * save may have changed the questions, so then only the open step's stays answered. */
static void replace_lesson(LessonSession *session, Lesson *lesson, int step)
{
    Lesson *old_lesson = session->lesson;
    Guess *old = session->guesses;
    int *match = match_steps(&old_lesson->outline, &lesson->outline);
    session_adopt_lesson(session, lesson);
    for (int i = 0; session->copy && i < lesson->steps.count; i++) {
        if (i != step && match[i] != NONE) {
            session->guesses[i] = old[match[i]];
            old[match[i]] = (Guess){0};
        }
    }
    if (old[session->step].state != GUESS_OPEN)
        session->guesses[step].state = GUESS_SKIPPED;
    session->step = step;
    free(match);
    free_lesson_and_guesses(old_lesson, old);
}

static void take_reloaded(LessonSession *session, Stage *stage)
{
    if (!stage) {
        lesson_free(session->pending.lesson);
        return;
    }
    staging_drop(session);
    if (session->copy && !session->pending.options.edited_code)
        editing_stop(session);
    replace_lesson(session, session->pending.lesson, session->pending.step);
    session->shell->mode = MODE_LESSON;
    session->tour.stops.count = 0; /* The knobs may be others now. */
    session->knob = knob_after(session_step(session), NONE);
    staging_take_anew(session, stage);
    session_note_progress(session, false);
    announce_reload(session);
}

/* Nothing is replaced until both the lesson and its open step have loaded without an error. */
static void reload(LessonSession *session)
{
    Diagnostics diagnostics = {0};
    Lesson *lesson = lesson_load(session->name, session->shell->options.language, &diagnostics);
    if (!lesson) {
        show_error(session->shell, &diagnostics);
        return;
    }
    diagnostics_free(&diagnostics);
    int followed = follow_open_step(session, lesson);
    int step = followed == NONE ? MINIMUM(session->step, lesson->steps.count - 1) : followed;
    StageOptions options = options_that_fit(session->options, &lesson->steps.items[step]);
    options.edited_code = followed == NONE ? NULL : session->copy;
    options.use_solution = false;
    staging_begin(session, lesson, step, options, take_reloaded);
}

bool session_tick(void *state, int elapsed_ms)
{
    LessonSession *session = state;
    if (staging_is_busy(session)) {
        staging_work(session);
    } else if (watch_tick(&session->watch, elapsed_ms)) {
        reload(session);
        return true;
    } else {
        transport_tick(&session->viewer, elapsed_ms);
    }
    return false;
}

int session_wait_ms(const void *state)
{
    const LessonSession *session = state;
    return watch_wait_ms(&session->watch);
}

void session_catch_up(void *state)
{
    LessonSession *session = state;
    staging_hurry(session);
    if (staging_is_busy(session))
        return;
    transport_work(&session->viewer);
    beat_follow_time(session);
    tour_note_beat(session);
}

/* A save during staging is not lost: the first tick after that sees it. */
void session_edited(void *state)
{
    LessonSession *session = state;
    if (!staging_is_busy(session) && watch_look(&session->watch))
        reload(session);
}

bool session_is_busy(const void *state)
{
    return staging_is_busy(state);
}

void session_describe_work(const void *state, Text *out)
{
    const LessonSession *session = state;
    text_format(
        out, tr(session->shell->phrases, "Running: %.1f million instructions so far. Esc cancels."),
        (double)stage_job_instructions(session->pending.job) / 1e6);
}

void session_cancel(void *state)
{
    staging_cancel(state);
}
