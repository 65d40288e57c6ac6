/* ASCII stand-ins, for terminals without UTF-8. */
#include "view/canvas/glyphs.h"

#include "base/utf8.h"

static const struct {
    char ascii;
    const char *glyphs;
} stand_ins[] = {
    {'#', GLYPH_ACTIVE "▉▊▋▇▆▅"},
    {':', GLYPH_WAITING "┊"},
    {'-', GLYPH_STALLED "┄–—−"},
    {'+', GLYPH_DONE "┌┐└┘├┤┬┴┼╭╮╰╯╚"},
    {'.', GLYPH_IDLE},
    {'%', GLYPH_OVERHEAD},
    {'/', GLYPH_STAGING "╱÷"},
    {'=', GLYPH_BARRIER "━"},
    {'o', GLYPH_REQUEST "◇"},
    {'O', GLYPH_EMPTY},
    {'@', GLYPH_DATA "▓"},
    {'*', GLYPH_RAN GLYPH_HELD GLYPH_MARK GLYPH_SOLVED "•"},
    {'>', GLYPH_POINTER "→▶►≥"},
    {'<', GLYPH_BACK "←◀≤"},
    {'^', GLYPH_UP GLYPH_READ "▲"},
    {'v', GLYPH_DOWN GLYPH_WRITE "▼"},
    {'X', GLYPH_FAULT},
    {'~', GLYPH_DELAYED GLYPH_MORE "≈"},
    {'|', "│┃║▌▍▎▏▐"},
    {'"', "▀“”"},
    {'_', "▄▃▂▁"},
    {'x', "×"},
    {'u', "µμ"},
    {'\'', "‘’˙"},
    {'\\', "╲"},
    {' ', "\xc2\xa0"},
};

char glyph_to_ascii(uint32_t character)
{
    if (character < 0x80)
        return (char)character;
    for (int i = 0; i < COUNT_OF(stand_ins); i++)
        for (const char *glyph = stand_ins[i].glyphs; *glyph;)
            if (utf8_next(&glyph) == character)
                return stand_ins[i].ascii;
    return '?';
}
