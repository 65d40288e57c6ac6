/* A step's screen. From the top: the header, the pictures, the sentence on this cycle, the story
 * and the time bar. */
#pragma once

#include "player/draw/frame.h"

/* Of a LessonSession. */
void lesson_page_draw(const void *state, Frame *frame, Pane body);
