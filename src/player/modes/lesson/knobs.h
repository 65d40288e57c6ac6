/* Turning a knob stages the step again with another value. */
#pragma once

#include "player/modes/lesson/session.h"

/* The next knob that can be turned, going round; NONE if there is none. */
int knob_after(const Step *step, int after);
void knob_set(LessonSession *session, int knob, int value);
void knob_turn(LessonSession *session, int direction);
/* The sequel of staging the open step at another setting. */
void knob_take_stage(LessonSession *session, Stage *stage);
