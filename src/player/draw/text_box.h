/* The box under the pictures in which a mode has its say: a rule, and prose beneath it. */
#pragma once

#include "player/draw/frame.h"

/* For a box of that width. */
int text_box_prose_width(int width);
int text_box_height(const Frame *frame, int prose_rows);
/* Draws the rule, into the box's first row, and returns the place for the prose. */
Pane text_box_draw(const Frame *frame, Pane box);
