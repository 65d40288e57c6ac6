/* The map's screen. Its lessons stand on a picture of the computer where that fits, and otherwise
 * in a plain list. */
#pragma once

#include "player/draw/frame.h"
#include "player/modes/syllabus.h"

void chart_draw(Frame *frame, const Syllabus *syllabus, Pane body, bool prefers_list);
bool chart_has_room_for_picture(const Syllabus *syllabus, Pane body);
/* The lesson that ← or → leads to. It may lie beyond the course's ends. */
int chart_neighbour(const Syllabus *syllabus, Pane body, bool prefers_list, int direction);
