/* The list of keys, written from the table that binds them. */
#pragma once

#include "player/shell/shell.h"
#include "view/canvas/canvas.h"

enum { HELP_COLUMN = 38, HELP_WIDTH = 2 * HELP_COLUMN };

/* Lists the keys of `places`, with `gap` blank rows between groups. Returns the rows that this
 * needs, whatever the pane holds. */
int help_draw(const Shell *shell, int places, Pane pane, int gap);
