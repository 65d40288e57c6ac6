/* The map's picture: every lesson under its part, with the student's progress and what each builds
 * on. It takes as many columns as it needs to be seen whole, and turns pages if that is not enough.
 */
#pragma once

#include "player/draw/frame.h"
#include "player/modes/syllabus.h"

void chart_draw(Frame *frame, const Syllabus *syllabus, Pane body);
/* About how many lessons a column holds, in a body of this size. */
int chart_column_length(const Syllabus *syllabus, Pane body);
