/* The cue is a small file that a presenting player keeps up to date, and the speaker's notes show.
 * It has a line with the time at which the talk began, a line with its heading, and then prose. */
#pragma once

#include "player/modes/lesson/session.h"

/* Writes it if it differs from `written`, and then updates that. Does nothing outside a talk. */
void cue_publish(const LessonSession *session, Text *written);
/* Says that the talk is over, and frees `written`. */
void cue_withdraw(const PlayerOptions *options, Text *written);
