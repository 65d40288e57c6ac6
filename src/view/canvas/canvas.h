/* A grid of styled cells. Views draw roles, never colours; the terminal, the exports and the tests
 * all read this one grid, so what is tested is what is shown. */
#pragma once

#include "base/text.h"
#include "view/canvas/glyphs.h"

/* One idea has one role, in every view. */
#define ROLES(X)    \
    X(TEXT)         \
    X(FAINT)        \
    X(STRONG)       \
    X(TITLE)        \
    X(BORDER)       \
    X(KEY)          \
    X(FIGURE)       \
    X(SELECTION)    \
    X(HIGHLIGHT)    \
    X(GOOD)         \
    X(BAD)          \
    X(WARNING)      \
    X(CODE)         \
    X(CODE_KEYWORD) \
    X(CODE_NUMBER)  \
    X(CODE_COMMENT) \
    X(CODE_BUILTIN) \
    X(CURRENT_LINE) \
    X(ACTIVE)       \
    X(WAITING)      \
    X(STALLED)      \
    X(DONE)         \
    X(IDLE)         \
    X(READ)         \
    X(WRITE)        \
    X(WASTED)       \
    X(SERIES_0)     \
    X(SERIES_1)     \
    X(SERIES_2)     \
    X(SERIES_3)     \
    X(SERIES_4)     \
    X(SERIES_5)     \
    X(SERIES_6)     \
    X(SERIES_7)

typedef enum {
#define X(name) ROLE_##name,
    ROLES(X)
#undef X
        ROLE_COUNT
} Role;

/* Or-ed onto a role. FILLED makes the role's colour the background, under readable text. TINTED
 * keeps the role's colour and lays a grey band behind it, and WASHED a shade of its own, on which
 * bold text is white or black. */
enum {
    STYLE_ROLE = 0xff,
    STYLE_BOLD = 0x100,
    STYLE_FILLED = 0x200,
    STYLE_UNDERLINED = 0x400,
    STYLE_TINTED = 0x800,
    STYLE_WASHED = 0x1000,
};
typedef int Style;

/* What a click on a cell means. */
typedef enum {
    TARGET_NONE,
    TARGET_LANE,
    TARGET_WARP,
    TARGET_LINE,
    TARGET_BANK,
    TARGET_SM,
    TARGET_ACTIVITY,
    TARGET_PLAYER, /* The player's own controls; it gives `index` its meaning. */
} TargetKind;

typedef struct Target {
    TargetKind kind;
    int index;
} Target;

typedef struct Cell {
    uint32_t character; /* 0 in the right half of a wide character. */
    Style style;
    Target target;
} Cell;

typedef struct Canvas {
    int width, height;
    Cell *cells; /* Row after row. */
} Canvas;

/* A rectangle of a canvas. Coordinates are relative to it, and drawing is clipped to it. */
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
/* A rule across one row, with a title at its left and a remark at its right; either may be NULL. */
void pane_rule(Pane pane, int row, const char *title, const char *remark);

/* Wraps prose, Chinese included, and returns the rows that it needs (which may exceed the pane's).
 * `code` and **strong** are styled, and '\n' breaks a line. */
int pane_prose(Pane pane, Style style, const char *prose);
int prose_height(const char *prose, int width);
/* Drops whole sentences from the end, all but the first, for as long as it needs more rows. */
void prose_shorten(Text *prose, int width, int rows);

/* Digits and ".,%×-" for the back row: 3 rows high at scale 1, and 5 at scale 2. */
int pane_big(Pane pane, int row, int column, int scale, Style style, const char *digits);
int big_width(const char *digits, int scale);
int big_height(int scale);
