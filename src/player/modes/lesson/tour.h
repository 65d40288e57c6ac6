/* The tour of a step's knobs. Many steps keep their point for another value of a knob, so Space
 * does not leave a step until it has shown each value that has something to say.
 *
 * A value has something to say if its words are new, and not merely its figures; or if the words
 * before it ask the reader to press k. Each knob is turned by itself, with the others at rest. */
#pragma once

#include "player/modes/lesson/session.h"

/* Notes that the beat on the screen has been read. */
void tour_note_beat(LessonSession *session);
/* Whether a value is left that may have something to say. Only staging it can tell. */
bool tour_may_go_on(const LessonSession *session);
/* From a step's last beat: to the next such value, or else to the next step. */
void tour_go_on(LessonSession *session);
/* To the end of the value before, if the tour led here and stands where it arrived. */
bool tour_go_back(LessonSession *session);
