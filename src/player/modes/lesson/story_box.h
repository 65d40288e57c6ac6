/* A step's story under the pictures, where there is no room beside them. It takes the height of its
 * longest text, so that nothing jumps as the step goes on. */
#pragma once

#include "player/draw/frame.h"
#include "player/modes/lesson/session.h"

int story_height(const LessonSession *session, const Frame *frame, int width);
/* Whether the words of this beat would do with a row less than `pane` has. */
bool story_can_spare_row(const LessonSession *session, const Frame *frame, Pane pane);
void story_draw(const LessonSession *session, Frame *frame, Pane pane);

/* NULL, or the format of a Message on what would not fit the smallest screen. */
const char *story_overflow(const Stage *stage);
