/* The cell grid, and clipped drawing on it. Every character passes through pane_character(), which
 * keeps the two halves of a wide character together and lets no control character in. */
#include "view/canvas/canvas.h"

#include "base/utf8.h"
#include "view/canvas/glyphs.h"

#include <stdlib.h>
#include <string.h>

/* The name's hash gives each array a stretch of the indices, far from any other's. */
Target element_target(const char *array, int64_t element)
{
    uint64_t first = hash_bytes(HASH_SEED, array, strlen(array));
    return (Target){TARGET_ELEMENT, (int)((first + (uint64_t)element) & INT32_MAX)};
}

Canvas *canvas_new(int width, int height)
{
    Canvas *canvas = allocate(sizeof *canvas);
    canvas->width = MAXIMUM(width, 0);
    canvas->height = MAXIMUM(height, 0);
    size_t count = (size_t)canvas->width * (size_t)canvas->height;
    /* One spare cell, so that an empty canvas is not an allocation of no bytes. */
    canvas->cells = allocate((count + 1) * sizeof(Cell));
    for (size_t i = 0; i < count; i++)
        canvas->cells[i].character = ' ';
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    if (canvas)
        free(canvas->cells);
    free(canvas);
}

Pane canvas_pane(Canvas *canvas)
{
    return (Pane){
        .canvas = canvas, .top = 0, .left = 0, .width = canvas->width, .height = canvas->height};
}

void canvas_to_text(const Canvas *canvas, Text *out)
{
    for (int row = 0; row < canvas->height; row++) {
        const Cell *cells = &canvas->cells[row * canvas->width];
        int end = canvas->width;
        while (end > 0 && cells[end - 1].character == ' ')
            end--;
        for (int column = 0; column < end; column++)
            if (cells[column].character)
                text_append_character(out, cells[column].character);
        text_append(out, "\n");
    }
}

/* Both halves of a wide character become a `?`, so that the columns after it stay in place. */
void canvas_to_ascii(Canvas *canvas)
{
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        Cell *cell = &canvas->cells[i];
        cell->character = cell->character ? (uint32_t)glyph_to_ascii(cell->character) : '?';
    }
}

/* The part is cut down to what lies inside `pane`, so callers may ask for more than there is. */
Pane pane_part(Pane pane, int row, int column, int width, int height)
{
    int top = CLAMP(row, 0, pane.height), bottom = CLAMP(row + height, top, pane.height);
    int left = CLAMP(column, 0, pane.width), right = CLAMP(column + width, left, pane.width);
    return (Pane){.canvas = pane.canvas,
                  .top = pane.top + top,
                  .left = pane.left + left,
                  .width = right - left,
                  .height = bottom - top};
}

Cell *pane_cell(Pane pane, int row, int column)
{
    return &pane.canvas->cells[(pane.top + row) * pane.canvas->width + pane.left + column];
}

/* Blanks the other half of any wide character that this cell belongs to. */
static void split_wide(Pane pane, Cell *cell, int column)
{
    if (cell->character == 0 && pane.left + column > 0)
        cell[-1].character = ' ';
    if (pane.left + column + 1 < pane.canvas->width && cell[1].character == 0)
        cell[1].character = ' ';
    cell->character = ' ';
}

int pane_character(Pane pane, int row, int column, Style style, uint32_t character)
{
    int width = 1;
    /* Printable ASCII is most of a frame, and needs no table. */
    if (character < ' ' || character > '~') {
        if (character_is_control(character))
            character = character == '\t' || character == '\n' ? ' ' : '?';
        width = character_width(character);
    }
    if (width == 0 || !pane.canvas || row < 0 || row >= pane.height || column < 0 ||
        column + width > pane.width)
        return column + width;
    Cell *cell = pane_cell(pane, row, column);
    for (int i = 0; i < width; i++)
        split_wide(pane, cell + i, column + i);
    for (int i = 0; i < width; i++) {
        cell[i].character = i == 0 ? character : 0;
        cell[i].style = style;
    }
    return column + width;
}

int pane_text(Pane pane, int row, int column, Style style, const char *text)
{
    while (*text)
        column = pane_character(pane, row, column, style, utf8_next(&text));
    return column;
}

int pane_format(Pane pane, int row, int column, Style style, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    column = pane_text(pane, row, column, style, text_string(&text));
    text_free(&text);
    return column;
}

int pane_right(Pane pane, int row, int end, Style style, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    int start = end - utf8_width(text_string(&text));
    pane_text(pane, row, start, style, text_string(&text));
    text_free(&text);
    return start;
}

int pane_clipped(Pane pane, int row, int column, int width, Style style, const char *text)
{
    if (utf8_width(text) <= width)
        return pane_text(pane, row, column, style, text);
    if (width <= 0)
        return column;
    int end = column + width - 1;
    for (uint32_t next; *text && column + character_width(next = utf8_next(&text)) <= end;)
        column = pane_character(pane, row, column, style, next);
    return pane_text(pane, row, column, style, GLYPH_MORE);
}

void pane_centred(Pane pane, int row, Style style, const char *text)
{
    int margin = MAXIMUM(0, (pane.width - utf8_width(text)) / 2);
    pane_clipped(pane, row, margin, pane.width, style, text);
}

int pane_repeat(Pane pane, int row, int column, Style style, const char *glyph, int times)
{
    int width = utf8_width(glyph), end = column + width * MAXIMUM(times, 0);
    if (!pane.canvas || row < 0 || row >= pane.height)
        return end;
    /* The step of at least one column gets past a glyph that has no width. */
    while (column < MINIMUM(end, pane.width))
        column = MAXIMUM(column + 1, pane_text(pane, row, column, style, glyph));
    return end;
}

void pane_fill(Pane pane, Style style, const char *glyph)
{
    for (int row = 0; row < pane.height; row++)
        pane_repeat(pane, row, 0, style, glyph, pane.width);
}

void pane_set_style(Pane pane, Style style)
{
    for (int row = 0; pane.canvas && row < pane.height; row++)
        for (int column = 0; column < pane.width; column++)
            pane_cell(pane, row, column)->style = style;
}

void pane_add_style(Pane pane, Style flags)
{
    for (int row = 0; pane.canvas && row < pane.height; row++)
        for (int column = 0; column < pane.width; column++)
            pane_cell(pane, row, column)->style |= flags;
}

void pane_set_target(Pane pane, Target target)
{
    for (int row = 0; pane.canvas && row < pane.height; row++)
        for (int column = 0; column < pane.width; column++)
            pane_cell(pane, row, column)->target = target;
}

void pane_set_place(Pane pane, Target place)
{
    for (int row = 0; pane.canvas && row < pane.height; row++)
        for (int column = 0; column < pane.width; column++)
            pane_cell(pane, row, column)->place = place;
}

void pane_box(Pane pane, Style style)
{
    int bottom = pane.height - 1, right = pane.width - 1;
    for (int row = 0; row <= bottom; row++) {
        bool is_edge = row == 0 || row == bottom;
        if (is_edge)
            pane_repeat(pane, row, 0, style, "─", pane.width);
        pane_text(pane, row, 0, style, !is_edge ? "│" : row ? "╰" : "╭");
        pane_text(pane, row, right, style, !is_edge ? "│" : row ? "╯" : "╮");
    }
}

/* The remark holds the headline figure, so it is the title that gives way. */
void pane_rule(Pane pane, int row, const char *title, const char *remark)
{
    pane_repeat(pane, row, 0, ROLE_BORDER, "─", pane.width);
    int end = pane.width - 1;
    if (remark && *remark && utf8_width(remark) + 4 <= pane.width)
        end = pane_right(pane, row, end, ROLE_FIGURE, " %s ", remark);
    if (title && *title && end > 6) {
        pane_text(pane, row, 1, ROLE_TITLE, " ");
        int after = pane_clipped(pane, row, 2, end - 4, ROLE_TITLE, title);
        pane_text(pane, row, after, ROLE_TITLE, " ");
    }
}

Pane take_top(Pane *pane, int rows)
{
    Pane top = pane_part(*pane, 0, 0, pane->width, rows);
    *pane = pane_part(*pane, top.height, 0, pane->width, pane->height);
    return top;
}

Pane take_bottom(Pane *pane, int rows)
{
    Pane bottom = pane_part(*pane, pane->height - rows, 0, pane->width, rows);
    pane->height -= bottom.height;
    return bottom;
}
