/* A report for standard output, drawn a few rows at a time with the views' own canvas. It has
 * colours only on a terminal, and picture glyphs only where the locale is UTF-8. */
#pragma once

#include "cli/options.h"
#include "view/canvas/theme.h"

enum { PAGE_WIDTH = 80 };

typedef struct Page {
    Arena arena; /* For the strings below. */
    Text text;
    Canvas *canvas; /* The rows being drawn. */
    Theme theme;
    bool has_colours, is_ascii;
} Page;

Page page_new(const Options *options);
/* Writes the page, frees it, and returns `status`. */
int page_print(Page *page, int status);

/* Fresh rows, valid until the next are asked for. */
Pane page_rows(Page *page, int count);
void page_heading(Page *page, const char *title, const char *remark);
/* Wrapped prose from column `indent` on, with `label` (which may be NULL) to its left. */
void page_prose(Page *page, const char *label, int indent, Style style, const char *format, ...)
    PRINTF_LIKE(5);

/* A bar that fills `share` of `width` columns. */
void draw_share_bar(Pane pane, int row, int column, int width, Style style, double share);

/* "12,288", "1.5 MB", "48 KiB", "17.0 µs". These live as long as the page. */
const char *page_count(Page *page, int64_t count);
const char *page_bytes(Page *page, double bytes);
const char *page_kibibytes(Page *page, int64_t bytes);
const char *page_time(Page *page, double microseconds);
/* "1 block", "4,096 blocks". */
const char *page_counted(Page *page, int64_t count, const char *noun);
