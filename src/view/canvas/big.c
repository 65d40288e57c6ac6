/* Big digits for headline figures, five pixels high. A cell is twice as high as wide, so a square
 * pixel is half a cell at scale 1, and two whole cells at scale 2. */
#include "view/canvas/big.h"

#include "base/utf8.h"

enum { PIXEL_ROWS = 5 };

typedef struct BigGlyph {
    uint32_t character;
    const char *rows[PIXEL_ROWS];
} BigGlyph;

static const BigGlyph glyphs[] = {
    {' ', {" ", " ", " ", " ", " "}},
    {'0', {"###", "# #", "# #", "# #", "###"}},
    {'1', {"## ", " # ", " # ", " # ", "###"}},
    {'2', {"###", "  #", "###", "#  ", "###"}},
    {'3', {"###", "  #", " ##", "  #", "###"}},
    {'4', {"# #", "# #", "###", "  #", "  #"}},
    {'5', {"###", "#  ", "###", "  #", "###"}},
    {'6', {"###", "#  ", "###", "# #", "###"}},
    {'7', {"###", "  #", "  #", "  #", "  #"}},
    {'8', {"###", "# #", "###", "# #", "###"}},
    {'9', {"###", "# #", "###", "  #", "###"}},
    {'.', {" ", " ", " ", " ", "#"}},
    {',', {" ", " ", " ", " ", " "}}, /* So few pixels would make a full stop of it. */
    {'-', {"   ", "   ", "###", "   ", "   "}},
    {'%', {"##  #", "## # ", "  #  ", " # ##", "#  ##"}},
    {0xd7 /* × */, {"   ", "   ", "# #", " # ", "# #"}},
};

/* A character that the font lacks is drawn as a space. */
static const BigGlyph *glyph_of(uint32_t character)
{
    for (int i = 0; i < COUNT_OF(glyphs); i++)
        if (glyphs[i].character == character)
            return &glyphs[i];
    return &glyphs[0];
}

static bool is_lit(const BigGlyph *glyph, int y, int x)
{
    return y >= 0 && y < PIXEL_ROWS && glyph->rows[y][x] == '#';
}

int big_height(int scale)
{
    assert(scale >= 1);
    return DIVIDE_UP(PIXEL_ROWS * scale, 2);
}

int pane_big(Pane pane, int row, int column, int scale, Style style, const char *digits)
{
    style |= STYLE_BIG;
    static const char *const halves[] = {" ", "▀", "▄", "█"};
    int spare = PIXEL_ROWS * scale % 2; /* Half a cell, left at the top. */
    while (*digits) {
        const BigGlyph *glyph = glyph_of(utf8_next(&digits));
        for (int x = 0; glyph->rows[0][x]; x++, column += scale)
            for (int y = 0; y < big_height(scale); y++) {
                bool upper = 2 * y >= spare && is_lit(glyph, (2 * y - spare) / scale, x);
                bool lower = is_lit(glyph, (2 * y + 1 - spare) / scale, x);
                pane_repeat(pane, row + y, column, style, halves[upper + 2 * lower], scale);
            }
        column += *digits ? scale : 0;
    }
    return column;
}

int big_width(const char *digits, int scale)
{
    return pane_big((Pane){0}, 0, 0, scale, ROLE_TEXT, digits);
}
