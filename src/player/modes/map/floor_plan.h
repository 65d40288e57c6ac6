/* The course as a picture of a computer, with each lesson on the part that it teaches. A part
 * lights up once all of its lessons are finished. */
#pragma once

#include "player/draw/frame.h"
#include "player/modes/syllabus.h"

/* Whether the course places its lessons, and `pane` has room for the picture. */
bool floor_plan_fits(const Syllabus *syllabus, Pane pane);
void floor_plan_draw(Frame *frame, const Syllabus *syllabus, Pane pane);
/* The nearest lesson in `direction` from the selected one that stands on another part. */
int floor_plan_next_place(const Syllabus *syllabus, int direction);
