/* A grid of styled cells. Views draw roles, never colours; the terminal, the exports and the tests
 * all read this one grid, so what is tested is what is shown. */
#pragma once

#include "base/text.h"
#include "view/canvas/style.h"

/* What a cell shows, and so what a click on it means. */
typedef enum {
    TARGET_NONE,
    TARGET_LANE,
    TARGET_WARP,
    TARGET_LINE,
    TARGET_BANK,
    TARGET_SM,
    TARGET_ACTIVITY,
    TARGET_SECTOR,  /* Counted from 0 in the access on show, by address. */
    TARGET_ELEMENT, /* Of an array; see element_target(). */
    TARGET_LEGEND,  /* An entry of a legend: its sample and its words. */
    TARGET_PLAYER,  /* The player's own controls; it gives `index` its meaning. */
} TargetKind;

typedef struct Target {
    TargetKind kind;
    int index;
} Target;

/* `element` counts the array's scalars from 0. */
Target element_target(const char *array, int64_t element);

typedef struct Cell {
    uint32_t character; /* 0 in the right half of a wide character. */
    Style style;
    Target target;
    Target place; /* The sector or element that it lies in, whatever a click on it means. */
} Cell;

typedef struct Canvas {
    int width, height;
    Cell *cells; /* Row after row. */
} Canvas;

/* A rectangle of a canvas. Coordinates are relative to it, and drawing is clipped to it. A pane
 * without a canvas takes no ink, so the code that draws a thing can also measure it. */
typedef struct Pane {
    Canvas *canvas;
    int top, left, width, height;
} Pane;

Canvas *canvas_new(int width, int height);
void canvas_free(Canvas *canvas);
Pane canvas_pane(Canvas *canvas);
/* The characters alone, row after row, without trailing spaces. */
void canvas_to_text(const Canvas *canvas, Text *out);
/* Replaces every picture glyph by its ASCII stand-in. */
void canvas_to_ascii(Canvas *canvas);

Pane pane_part(Pane pane, int row, int column, int width, int height);
/* The pane must have a canvas, and the cell must lie inside it. */
Cell *pane_cell(Pane pane, int row, int column);
/* Takes rows off the top or the bottom of `pane`, and returns them. */
Pane take_top(Pane *pane, int rows);
Pane take_bottom(Pane *pane, int rows);

/* These return the column after the text. Control characters are never drawn. */
int pane_character(Pane pane, int row, int column, Style style, uint32_t character);
int pane_text(Pane pane, int row, int column, Style style, const char *text);
int pane_format(Pane pane, int row, int column, Style style, const char *format, ...)
    PRINTF_LIKE(5);
/* Ends just before `end`, and returns the column where it starts. */
int pane_right(Pane pane, int row, int end, Style style, const char *format, ...) PRINTF_LIKE(5);
/* Like pane_text, but ends in an ellipsis if it is wider than `width`. */
int pane_clipped(Pane pane, int row, int column, int width, Style style, const char *text);
void pane_centred(Pane pane, int row, Style style, const char *text);
int pane_repeat(Pane pane, int row, int column, Style style, const char *glyph, int times);
void pane_fill(Pane pane, Style style, const char *glyph);
/* These change what is already drawn: its whole style, or only its STYLE_ flags. */
void pane_set_style(Pane pane, Style style);
void pane_add_style(Pane pane, Style flags);
void pane_box(Pane pane, Style style);
void pane_set_target(Pane pane, Target target);
void pane_set_place(Pane pane, Target place);
/* A rule across one row, with a title at its left and a remark at its right; either may be NULL. */
void pane_rule(Pane pane, int row, const char *title, const char *remark);
