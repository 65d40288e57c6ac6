/* Turns a canvas's styles into the colours and attributes of curses. */
#include "tui/painter.h"

#include "platform/environment.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>

/* On a terminal with more than 256 colours, only the first 8 numbers are a palette. */
static int usable_colours(void)
{
    if (environment_setting("NO_COLOR") || !has_colors() || start_color() == ERR)
        return 0;
    use_default_colors();
    return COLORS == 256 ? 256 : COLORS >= 8 ? 8 : 0;
}

Painter painter_start(Theme theme, bool high_contrast)
{
    return (Painter){.theme = theme, .high_contrast = high_contrast, .colours = usable_colours()};
}

void painter_free(Painter *painter)
{
    array_free(&painter->pairs);
}

/* Curses names colours only in numbered pairs, of which a terminal has few. So a pair is made when
 * it is first needed. Number 0 is the terminal's own colours. */
static short pair_for(Painter *painter, Look look)
{
    if (look.foreground == DEFAULT_COLOUR && look.background == DEFAULT_COLOUR)
        return 0;
    for (int i = 0; i < painter->pairs.count; i++)
        if (painter->pairs.items[i].foreground == look.foreground &&
            painter->pairs.items[i].background == look.background)
            return (short)(i + 1);
    if (painter->pairs.count + 1 >= COLOR_PAIRS)
        return 0;
    array_push(&painter->pairs, (ColourPair){look.foreground, look.background});
    init_pair((short)painter->pairs.count, (short)look.foreground, (short)look.background);
    return (short)painter->pairs.count;
}

static void use_style(Painter *painter, Style style)
{
    Look look = theme_look(painter->theme, painter->colours, painter->high_contrast, style);
    attr_t attributes = (look.bold ? A_BOLD : 0) | (look.dim ? A_DIM : 0) |
                        (look.underlined ? A_UNDERLINE : 0) | (look.reversed ? A_REVERSE : 0);
    attr_set(attributes, pair_for(painter, look), NULL);
}

void painter_paint(Painter *painter, const Canvas *canvas)
{
    Style style = NONE;
    for (int row = 0; row < canvas->height; row++) {
        for (int column = 0; column < canvas->width; column++) {
            const Cell *cell = &canvas->cells[row * canvas->width + column];
            wchar_t character = (wchar_t)cell->character;
            if (character == 0) /* The right half of a wide character. */
                continue;
            if (cell->style != style)
                use_style(painter, style = cell->style);
            mvaddnwstr(row, column, &character, 1);
        }
    }
    refresh();
}
