/* Predictions: typing or choosing an answer, and judging it. These need an open question. */
#pragma once

#include "player/modes/lesson/session.h"

/* These two return false for what has nothing to do with the question. */
bool guess_type(LessonSession *session, Input input);
bool guess_perform(LessonSession *session, Action action);
/* Judges what was typed; false if it cannot be read, and the question stays open. */
bool guess_close(LessonSession *session);
