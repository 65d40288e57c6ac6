/* What the keys do in a step, and which of them the key bar offers. */
#include "player/modes/lesson/lesson_mode.h"

#include "player/modes/lesson/beats.h"
#include "player/modes/lesson/editing.h"
#include "player/modes/lesson/guesses.h"
#include "player/modes/lesson/knobs.h"
#include "player/modes/lesson/page.h"
#include "player/modes/lesson/staging.h"
#include "player/modes/lesson/steps.h"
#include "player/modes/lesson/title.h"
#include "player/modes/lesson/tour.h"
#include "player/modes/lesson/work.h"
#include "player/viewer/transport.h"

/* Space alone gets through a lesson: it answers, plays to the next beat, skips there if it is
 * already playing, turns the knobs, and opens the next step. */
static void go_on(LessonSession *session)
{
    Timeline *timeline = &session->viewer.timeline;
    if (session_is_asking(session) && !guess_close(session))
        return;
    /* The next text speaks of the warp that the lesson follows, not of one that a search found. */
    if (timeline->selection.warp_kind == WARP_FOUND)
        timeline->selection.warp_kind = WARP_ANY;
    if (session->shell->panel != PANEL_ERROR || session->stage)
        session->shell->panel = PANEL_NONE;

    if (session->beat >= beat_last(session)) {
        tour_go_on(session);
        return;
    }
    Cycle stop = beat_time(session, session->beat + 1);
    if (timeline->playback.is_playing || stop == timeline->playback.time)
        beat_go_to(session, session->beat + 1);
    else
        transport_play(&session->viewer, stop);
}

static void go_back(LessonSession *session)
{
    const Playback *playback = &session->viewer.timeline.playback;
    if (playback->time > beat_time(session, session->beat) || playback->is_playing)
        beat_go_to(session, session->beat);
    else if (tour_go_back(session))
        return;
    else if (session->beat > 0)
        beat_go_to(session, session->beat - 1);
    else if (session->step > 0)
        step_open(session, session->step - 1, AT_END);
}

static void take_flipped_stage(LessonSession *session, Stage *stage)
{
    Shell *shell = session->shell;
    if (staging_take(session, stage) && session->options.flip_optimiser &&
        !stage->broken_claims.count)
        notify(shell, "%s",
               tr(shell->phrases, "The words were written for the other setting: o flips back."));
}

static void flip_optimiser(LessonSession *session)
{
    StageOptions options = session->options;
    options.flip_optimiser = !options.flip_optimiser;
    staging_redo(session, options, take_flipped_stage);
}

static bool type(void *state, Input input)
{
    return session_is_asking(state) && guess_type(state, input);
}

static bool perform(void *state, Action action)
{
    LessonSession *session = state;
    Shell *shell = session->shell;
    int amount = (int)action.amount;
    switch (action.kind) {
    case ACTION_ENTER:
    case ACTION_GO_ON: (amount > 0 ? go_on : go_back)(session); break;
    case ACTION_STEP: step_go_to(session, session->step + amount); break;
    case ACTION_TURN_KNOB: knob_turn(session, amount); break;
    case ACTION_SET_KNOB: knob_set(session, amount % MAX_KNOBS, amount / MAX_KNOBS); break;
    case ACTION_NEXT_KNOB: session->knob = knob_after(session_step(session), session->knob); break;
    case ACTION_LIST_CHANGES: title_list_changes(session); break;
    case ACTION_FLIP_OPTIMISER: flip_optimiser(session); break;
    case ACTION_EDIT: (amount > 0 ? editing_open : editing_undo)(session); break;
    case ACTION_HINT: (amount > 0 ? editing_hint : editing_toggle_solution)(session); break;
    default:
        if (steps_perform(session, action) ||
            (session_is_asking(session) && guess_perform(session, action)))
            break;
        if (session->viewer.timeline.track_count > 0)
            return false;
        notify(shell, "%s", tr(shell->phrases, "This step runs no code. Press space to go on."));
    }
    return true;
}

static void hint_question(const LessonSession *session, KeyHints *hints)
{
    if (session->stage->question.choices.count > 0)
        hint_keys(hints, ACTION_SELECT, "↑↓", PHRASE("or a digit to choose"));
    else
        hint_keys(hints, ACTION_NONE, "0-9", PHRASE("type a guess"));
    /* In a talk the room guesses aloud, so nothing is skipped. */
    if (session_guess(session)->typed.length > 0)
        hint(hints, ACTION_ENTER, PHRASE("find out"));
    else
        hint(hints, ACTION_GO_ON,
             session->shell->options.presenting ? PHRASE("find out") : PHRASE("skip"));
}

static const char *words_for_going_on(const LessonSession *session)
{
    const Playback *playback = &session->viewer.timeline.playback;
    if (session->beat == beat_last(session) && !tour_may_go_on(session))
        return session->step == session->lesson->steps.count - 1 ? PHRASE("finish")
                                                                 : PHRASE("next step");
    bool will_play = session->beat == 0 && playback->time == 0 && playback->length > 0;
    return will_play ? PHRASE("play") : PHRASE("go on");
}

static void hint_step(const LessonSession *session, KeyHints *hints)
{
    const Viewer *viewer = &session->viewer;
    const Challenge *challenge = session_challenge(session);
    if (viewer->panes.focus != NONE)
        hint_focus(hints, viewer);
    if (challenge && !challenge->is_solved) {
        hint(hints, ACTION_EDIT, PHRASE("edit"));
        hint(hints, ACTION_HINT, PHRASE("hint"));
    }
    hint(hints, ACTION_GO_ON, words_for_going_on(session));
    if (session->copy && !challenge)
        hint_keys(hints, ACTION_EDIT, "e E", PHRASE("edit, undo"));
    if (session->knob != NONE)
        hint(hints, ACTION_TURN_KNOB, PHRASE("turn knob"));
    if (session->knob != NONE && knob_after(session_step(session), session->knob) != session->knob)
        hint(hints, ACTION_NEXT_KNOB, PHRASE("next knob"));
    if (viewer->timeline.track_count > 0)
        hint_looking(hints, viewer);
    hint(hints, ACTION_LIST_STEPS, PHRASE("steps"));
    hint(hints, ACTION_GLOSSARY, PHRASE("glossary"));
}

static void hint_lesson(const void *state, KeyHints *hints)
{
    const LessonSession *session = state;
    if (session->viewer.timeline.playback.is_playing) {
        hint(hints, ACTION_GO_ON, PHRASE("skip ahead"));
        hint_playing(hints);
    } else if (session_is_asking(session)) {
        hint_question(session, hints);
    } else {
        hint_step(session, hints);
    }
}

const ModeOps lesson_mode = {
    .places = IN_LESSON,
    .wheel = ACTION_CYCLE,
    .type = type,
    .perform = perform,
    .hint = hint_lesson,
    .draw = lesson_page_draw,
    .tick = session_tick,
    .wait_ms = session_wait_ms,
    .catch_up = session_catch_up,
    .edited = session_edited,
    .is_busy = session_is_busy,
    .describe_work = session_describe_work,
    .cancel = session_cancel,
};
