/* A step's knobs. */
#include "player/modes/lesson/knobs.h"

#include "player/modes/lesson/staging.h"

/* A knob with one value is only a label. */
int knob_after(const Step *step, int after)
{
    for (int i = 1; i <= step->knobs.count; i++) {
        int knob = (after + i) % step->knobs.count;
        if (step->knobs.items[knob].values.count > 1)
            return knob;
    }
    return NONE;
}

/* A guess that was made was about another run, so it is neither right nor wrong now. */
void knob_take_stage(LessonSession *session, Stage *stage)
{
    Guess *guess = session_guess(session);
    if (staging_take(session, stage) && guess->state != GUESS_OPEN)
        guess->state = GUESS_SKIPPED;
}

void knob_set(LessonSession *session, int knob, int value)
{
    const Step *step = session_step(session);
    assert(knob >= 0 && knob < step->knobs.count);
    StageOptions options = session->options;
    int count = step->knobs.items[knob].values.count;
    options.knobs[knob] = (value + count) % count;
    session->knob = knob;
    staging_redo(session, options, knob_take_stage);
}

void knob_turn(LessonSession *session, int direction)
{
    Shell *shell = session->shell;
    if (session->knob == NONE)
        notify(shell, "%s", tr(shell->phrases, "This step has no knob to turn."));
    else
        knob_set(session, session->knob, session->options.knobs[session->knob] + direction);
}
