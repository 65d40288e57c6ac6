/* Reports an author's words that the smallest screen would cut short. */
#pragma once

#include "lesson/course.h"
#include "lesson/lesson.h"

void fit_check_course(const Course *course, Diagnostics *diagnostics);
void fit_check_lesson(const Lesson *lesson, Diagnostics *diagnostics);
/* The prose and the figure. */
void fit_check_stage(const Stage *stage, Span span, Diagnostics *diagnostics);
/* The title, the racers' labels and the knobs, as the step opens. */
void fit_check_opening(const Lesson *lesson, int index, const Stage *stage, const Phrases *phrases,
                       Diagnostics *diagnostics);
