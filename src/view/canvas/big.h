/* Big digits, for headline figures that must be read from across a room. */
#pragma once

#include "view/canvas/canvas.h"

/* Digits and ".,%×-" for the back row: 3 rows high at scale 1, and 5 at scale 2. */
int pane_big(Pane pane, int row, int column, int scale, Style style, const char *digits);
int big_width(const char *digits, int scale);
int big_height(int scale);
