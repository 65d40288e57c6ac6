/* Bars, boxes and chips: the small shapes that pictures are built from. */
#pragma once

#include "base/short_string.h"
#include "view/widgets/marks.h"

/* Says why there is no picture. */
void draw_notice(Pane pane, const char *notice);
/* Fills `pane` from the bottom up to `share` of its height, to an eighth of a cell. */
void draw_upright_bar(Pane pane, double share, Style style);
/* A box with a name on its top edge and a note, which may be empty, on its bottom one. Returns the
 * inside. */
Pane draw_box(Pane pane, const char *name, const char *note, bool is_busy);
/* A bar that is `share` full, to an eighth of a cell, on a faint track. */
void draw_bar(Pane pane, double share, Style style);
/* One row of squares, which stay apart from the rows around: `share` of them full, the rest `rest`.
 */
void draw_squares(Pane row, double share, Style style, Mark rest);
/* Fills `pane` with a state, and writes `label` in it if that fits. */
void draw_chip(Pane pane, Mark mark, const char *label);
/* Steps that lead to each other, the first in the selection's colour. */
void draw_chain(Pane row, const ShortString *steps, int count);

#define MARK_ROUTE ((Mark){"│", ROLE_SELECTION})

typedef struct Corner {
    int row, column;
} Corner;

/* A line in the selection's colour that comes from above into the first corner, runs through the
 * others, and leaves the last one downwards. Neighbouring corners share a row or a column. */
void draw_route(Pane pane, const Corner *corners, int count);
