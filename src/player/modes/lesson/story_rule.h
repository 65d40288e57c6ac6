/* The rule above a step's words. At its left it holds the guess, or else a dot for each beat; at
 * its right, the knobs. */
#pragma once

#include "player/draw/frame.h"
#include "player/modes/lesson/session.h"

void story_rule_draw(const LessonSession *session, Frame *frame, Pane row);
