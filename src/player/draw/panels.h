/* What stands in for the story on request: an error, a variable's value, or the answer to "why?".
 */
#pragma once

#include "player/draw/pictures.h"

/* A panel takes its rows from the bottom of `area`, and no fewer than `least_rows`. Where the
 * story has a column, a short answer stands at the bottom of that instead, and hides no picture. */
typedef struct PanelRoom {
    Pane area;
    int least_rows;
    Pane aside;
} PanelRoom;

/* This and panel_draw_answer() return the rows that they have taken from `room.aside`. */
int panel_draw_prose(PanelRoom room, const char *title, const char *remark, const char *prose);
/* The error, if the shell shows one. With `has_older`, something that did run stands behind it. */
void panel_draw_error(const Shell *shell, PanelRoom room, bool has_older);
/* The variable or the cause, if the shell shows either. */
int panel_draw_answer(const Pictures *pictures, PanelRoom room);
