/* Draws a picture of characters at a larger size. */
#pragma once

#include "view/canvas/canvas.h"

/* Spreads `picture` over the whole of `pane`; a smaller pane cuts it off. Lines and shaded
 * areas stretch. Words keep their size, in the middle of the place that they had. */
void draw_enlarged(const Canvas *picture, Pane pane);
