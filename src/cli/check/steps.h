/* Plays each step at every setting of its knobs, and reports what is wrong with it. */
#pragma once

#include "lesson/lesson.h"

void check_steps(Lesson *lesson, Diagnostics *diagnostics);
