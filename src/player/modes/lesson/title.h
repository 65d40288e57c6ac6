/* A step's header. The names of the lesson and the step come first, and what they leave no room for
 * goes into the rule above the story. */
#pragma once

#include "player/draw/frame.h"
#include "player/modes/lesson/session.h"

void title_draw(const LessonSession *session, Frame *frame, Pane row);
/* At the right of a free stretch of the rule. */
void title_draw_overflow(const LessonSession *session, Pane rule);
/* Opens a list of all that the step has changed in its machine. */
void title_list_changes(const LessonSession *session);
