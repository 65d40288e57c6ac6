/* On a wide screen a step's story runs down the left, where the eye starts. It keeps what was said
 * earlier in the step, dimmed, above the part that goes with this cycle. */
#pragma once

#include "player/draw/frame.h"
#include "player/modes/lesson/session.h"

/* Takes the story's columns off the left of `body`. Takes none where the pictures could not spare
 * them, or where a part of the story would not fit. */
Pane story_column_take(const LessonSession *session, Pane *body);
/* The rule between the column and the pictures. Returns the rest of the column. */
Pane story_column_draw_rule(Pane column);
void story_column_draw(const LessonSession *session, Frame *frame, Pane column);
