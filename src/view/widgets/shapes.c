/* Unicode's block elements come in eighths, which gives a bar eight times the resolution of the
 * cell grid. A share above zero always shows at least a sliver. */
#include "view/widgets/shapes.h"

#include "base/utf8.h"

#include <math.h>

void draw_notice(Pane pane, const char *notice)
{
    pane_centred(pane, (pane.height - 1) / 2, ROLE_FAINT, notice);
}

void draw_upright_bar(Pane pane, double share, Style style)
{
    static const char *const eighths[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", GLYPH_ACTIVE};
    int left = share > 0 ? MAXIMUM(1, (int)lround(MINIMUM(share, 1) * pane.height * 8)) : 0;
    for (; left > 0 && pane.height > 0; left -= 8)
        pane_fill(take_bottom(&pane, 1), style, eighths[MINIMUM(left, 8) - 1]);
}

Pane draw_box(Pane pane, const char *name, const char *note, bool is_busy)
{
    pane_box(pane, is_busy ? ROLE_ACTIVE : ROLE_FAINT);
    pane_centred(pane_part(pane, 0, 1, pane.width - 2, 1), 0, ROLE_STRONG,
                 short_format(" %s ", name).text);
    if (*note && utf8_width(note) + 2 <= pane.width)
        pane_centred(pane, pane.height - 1, ROLE_FAINT,
                     utf8_width(note) + 4 <= pane.width ? short_format(" %s ", note).text : note);
    int margin = pane.width > 11 ? 2 : 1;
    return pane_part(pane, 1, margin, pane.width - 2 * margin, pane.height - 2);
}

void draw_bar(Pane pane, double share, Style style)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    /* The small margin keeps a rounding error from adding an eighth to an exact share. */
    int filled = share > 0 ? (int)ceil(MINIMUM(share, 1) * pane.width * 8 - 1e-6) : 0;
    for (int row = 0; row < pane.height; row++) {
        if (row == (pane.height - 1) / 2)
            pane_repeat(pane, row, 0, ROLE_IDLE, GLYPH_IDLE, pane.width);
        int end = pane_repeat(pane, row, 0, style, GLYPH_ACTIVE, filled / 8);
        pane_text(pane, row, end, style, eighths[filled % 8]);
    }
}

void draw_squares(Pane row, double share, Style style, Mark rest)
{
    pane_repeat(row, 0, 0, rest.style, rest.glyph, row.width);
    if (share > 0)
        pane_repeat(row, 0, 0, style, GLYPH_RAN,
                    MAXIMUM(1, (int)lround(MINIMUM(share, 1) * row.width)));
}

/* The glyph always shows beside the label, so that the state can be read without colour. */
void draw_chip(Pane pane, Mark mark, const char *label)
{
    bool is_solid = string_equal(mark.glyph, GLYPH_ACTIVE);
    bool is_shade = string_equal(mark.glyph, GLYPH_WAITING);
    int width = utf8_width(label), row = (pane.height - 1) / 2;
    if (width >= pane.width)
        width = 0;
    int column = MAXIMUM(1, (pane.width - width + 1) / 2);
    Style ground = is_solid || pane.width == 1 ? mark.style : mark.style | STYLE_TINTED;
    pane_fill(pane, ground, is_solid || is_shade ? mark.glyph : " ");
    pane_text(pane, row, column - 1, ground, mark.glyph);
    if (width)
        pane_text(pane, row, column, (is_solid ? mark.style | STYLE_FILLED : ground) | STYLE_BOLD,
                  label);
}

void draw_chain(Pane row, const ShortString *steps, int count)
{
    int column = 0;
    for (int i = 0; i < count && column + 3 + utf8_width(steps[i].text) <= row.width; i++) {
        if (i > 0)
            column = pane_text(row, 0, column, ROLE_SELECTION, " " GLYPH_POINTER " ");
        column = pane_text(row, 0, column, i ? ROLE_TEXT : ROLE_SELECTION, steps[i].text);
    }
}

/* The sides of a cell through which a line passes. */
enum { SIDE_TOP = 1, SIDE_BOTTOM = 2, SIDE_LEFT = 4, SIDE_RIGHT = 8 };

static void draw_bend(Pane pane, Corner at, int sides)
{
    static const char *const bends[] = {
        [SIDE_TOP | SIDE_BOTTOM] = "│",  [SIDE_LEFT | SIDE_RIGHT] = "─",
        [SIDE_TOP | SIDE_LEFT] = "╯",    [SIDE_TOP | SIDE_RIGHT] = "╰",
        [SIDE_BOTTOM | SIDE_LEFT] = "╮", [SIDE_BOTTOM | SIDE_RIGHT] = "╭",
    };
    assert(sides < COUNT_OF(bends) && bends[sides]);
    pane_text(pane, at.row, at.column, ROLE_SELECTION, bends[sides]);
}

void draw_route(Pane pane, const Corner *corners, int count)
{
    Corner at = corners[0];
    int entry = SIDE_TOP;
    for (const Corner *to = corners + 1; to < corners + count; to++) {
        assert(to->row >= at.row);
        for (; at.row < to->row; at.row++, entry = SIDE_TOP)
            draw_bend(pane, at, entry | SIDE_BOTTOM);
        for (; at.column < to->column; at.column++, entry = SIDE_LEFT)
            draw_bend(pane, at, entry | SIDE_RIGHT);
        for (; at.column > to->column; at.column--, entry = SIDE_RIGHT)
            draw_bend(pane, at, entry | SIDE_LEFT);
    }
    draw_bend(pane, at, entry | SIDE_BOTTOM);
}
