/* Turning a knob stages the step again with another value. */
#include "player/state.h"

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

void knob_set(Player *player, int knob, int value)
{
    StageOptions options = player->reading.options;
    int count = lesson_step(player)->knobs.items[knob].values.count;
    options.knobs[knob] = (value + count) % count;
    player->reading.knob = knob;
    Guess *guess = lesson_guess(player);
    /* The guess was about another run. */
    if (staging_redo(player, options) && guess->state != GUESS_OPEN)
        guess->state = GUESS_SKIPPED;
}

void knob_turn(Player *player, int direction)
{
    const Reading *reading = &player->reading;
    if (reading->knob == NONE)
        notify(player, "%s", tr(player->phrases, "This step has no knob to turn."));
    else
        knob_set(player, reading->knob, reading->options.knobs[reading->knob] + direction);
}
