/* Source text in syntax colour. */
#pragma once

#include "base/source.h"
#include "view/canvas/canvas.h"

/* Draws a line without its first `skipped` columns of indentation, with an ellipsis if it is too
 * wide. Returns the columns used. */
int draw_code(Pane row, const Source *source, int line, int skipped, bool is_faint);
