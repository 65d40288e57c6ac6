/* The course as a plain list, with each lesson under its part. It takes as many columns as it needs
 * to be seen whole, and turns pages if that is not enough. */
#pragma once

#include "player/draw/frame.h"
#include "player/modes/syllabus.h"

void list_draw(Frame *frame, const Syllabus *syllabus, Pane pane);
/* More rows than these would stay empty. */
int list_most_rows(const Course *course);
/* About how many lessons a column holds. */
int list_column_length(const Course *course, Pane pane);
