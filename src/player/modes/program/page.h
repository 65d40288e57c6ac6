/* A program's screen. It is laid out as a step's is, with the path down to the level in place of
 * the title, and advice or a hotspot in place of the story. */
#pragma once

#include "player/draw/frame.h"

/* Of a ProgramSession. */
void program_page_draw(const void *state, Frame *frame, Pane body);
