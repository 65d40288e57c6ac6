/* A short label with a leader line, which points at something in a finished picture. */
#pragma once

#include "view/canvas/canvas.h"

/* Draws `label` in a free part of `pane`, with a leader to a cell that shows `target`. False, and
 * nothing is drawn, if the picture does not show the target or has no room for the label. */
bool draw_callout(Pane pane, Target target, const char *label);
