/* One lesson on the map: how far the student has come in it, and its title. */
#pragma once

#include "player/draw/frame.h"
#include "player/modes/syllabus.h"

/* With a second row, or in a very wide one, it has the lesson's summary too. Where entries do not
 * stand in the course's order, `is_numbered` tells that order. */
void entry_draw(Frame *frame, const Syllabus *syllabus, Pane pane, int index, bool is_numbered);
/* The columns in which a numbered entry is whole, with one star. */
int entry_width(const CourseEntry *entry);
