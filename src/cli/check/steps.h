/* Plays one step at every setting of its knobs, and reports what is wrong with it. */
#pragma once

#include "lesson/lesson.h"

/* `phrases` are the interface's, in the lesson's language. */
void check_step(Lesson *lesson, int step, const Phrases *phrases, Diagnostics *diagnostics);
