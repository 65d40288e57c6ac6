/* A step is told in beats: 0 is its opening text, then come its pauses, and then its end. The beat
 * follows the time, and Space plays from one to the next. */
#pragma once

#include "player/modes/lesson/session.h"

int beat_last(const LessonSession *session);
Cycle beat_time(const LessonSession *session, int beat);
/* Whether the step has been told to its end, and had more to tell than its opening. */
bool beat_is_ending(const LessonSession *session);
void beat_go_to(LessonSession *session, int beat);
/* Call after the time may have moved. */
void beat_follow_time(LessonSession *session);
