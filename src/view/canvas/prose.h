/* Paragraphs on a canvas: word wrap, and a little Markdown. */
#pragma once

#include "view/canvas/canvas.h"

/* Wraps prose, Chinese included, and returns the rows that it needs (which may exceed the pane's).
 * `code` and **strong** are styled, and '\n' breaks a line. */
int pane_prose(Pane pane, Style style, const char *prose);
int prose_height(const char *prose, int width);
/* Drops whole sentences from the end, all but the first, for as long as it needs more rows. */
void prose_shorten(Text *prose, int width, int rows);
