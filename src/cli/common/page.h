/* A report for standard output, drawn a few rows at a time with the views' own canvas. It has
 * colours only on a terminal, and picture glyphs only where the locale is UTF-8. */
#pragma once

#include "base/short_string.h"
#include "cli/common/options.h"

enum { PAGE_WIDTH = 80 };

typedef struct ReportPage {
    Arena arena; /* For whatever must live until the page is printed. */
    Text text;
    Canvas *canvas; /* The rows being drawn. */
    Theme theme;
    bool has_colours, is_ascii;
} ReportPage;

ReportPage page_new(const Options *options);
/* Writes the page, frees it, and returns `status`. */
int page_print(ReportPage *page, int status);

/* Fresh rows, valid until the next are asked for. */
Pane page_rows(ReportPage *page, int count);
void page_heading(ReportPage *page, const char *title, const char *remark);
/* Wrapped prose from column `indent` on, with `label` (which may be NULL) to its left. */
void page_prose(ReportPage *page, const char *label, int indent, Style style, const char *format,
                ...) PRINTF_LIKE(5);

/* A bar that fills `share` of `width` columns. */
void draw_share_bar(Pane pane, int row, int column, int width, Style style, double share);

/* "1 block", "4,096 blocks". */
ShortString format_counted(int64_t count, const char *one, const char *many);
