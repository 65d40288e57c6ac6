/* Each cell becomes a rectangle. What fills that depends on what the cell seems to be a part of. */
#include "view/canvas/enlarge.h"

#include "base/utf8.h"

static const char shades[] = "█▓▒░";
static const char going_right[] = "─┌└├┬┴┼╭╰";
static const char going_down[] = "│┌┐├┤┬┼╭╮";
static const char other_corners[] = "┘╯";

static bool is_one_of(uint32_t character, const char *list)
{
    while (*list)
        if (utf8_next(&list) == character)
            return true;
    return false;
}

/* A space outside the picture. */
static uint32_t character_at(const Canvas *picture, int row, int column)
{
    bool is_inside = column >= 0 && column < picture->width;
    return is_inside ? picture->cells[row * picture->width + column].character : ' ';
}

/* A shade, or a sign that is repeated to make an area, as in "####". */
static bool is_area(const Canvas *picture, int row, int column)
{
    uint32_t character = character_at(picture, row, column);
    return is_one_of(character, shades) || (is_one_of(character, "#@*+=-:.%") &&
                                            (character_at(picture, row, column - 1) == character ||
                                             character_at(picture, row, column + 1) == character));
}

static bool is_text(const Canvas *picture, int row, int column)
{
    uint32_t character = character_at(picture, row, column);
    return character != ' ' && !is_area(picture, row, column) &&
           !is_one_of(character, going_right) && !is_one_of(character, going_down) &&
           !is_one_of(character, other_corners);
}

static bool is_letter(uint32_t character)
{
    return character == 0 || ((character | ' ') >= 'a' && (character | ' ') <= 'z');
}

/* Single spaces join words into a phrase. Numbers and single letters with nothing else between
 * them are a table, and so must spread out. */
static int phrase_end(const Canvas *picture, int row, int start)
{
    int word_end = start, end = start;
    bool has_word = false;
    while (is_text(picture, row, word_end))
        word_end++;
    for (; is_text(picture, row, end) ||
           (character_at(picture, row, end) == ' ' && is_text(picture, row, end + 1));
         end++) {
        uint32_t character = character_at(picture, row, end);
        has_word |= character == '=' ||
                    (is_letter(character) && is_letter(character_at(picture, row, end + 1)));
    }
    return has_word ? end : word_end;
}

static void stretch_cell(const Cell *cell, bool fills, Pane place)
{
    for (int row = 0; row < place.height; row++) {
        for (int column = 0; column < place.width; column++) {
            if (fills || (row == 0 && column == 0))
                pane_character(place, row, column, cell->style, cell->character);
            else if (row == 0 && is_one_of(cell->character, going_right))
                pane_text(place, row, column, cell->style, "─");
            else if (column == 0 && is_one_of(cell->character, going_down))
                pane_text(place, row, column, cell->style, "│");
        }
    }
}

void draw_enlarged(const Canvas *picture, Pane pane)
{
    int all_rows = MAXIMUM(pane.height, picture->height);
    int all_columns = MAXIMUM(pane.width, picture->width);
    for (int row = 0; row < picture->height; row++) {
        const Cell *cells = &picture->cells[row * picture->width];
        int top = row * all_rows / picture->height;
        int height = (row + 1) * all_rows / picture->height - top;
        for (int column = 0, end; column < picture->width; column = end) {
            bool is_phrase = is_text(picture, row, column);
            end = is_phrase ? phrase_end(picture, row, column) : column + 1;
            int left = column * all_columns / picture->width;
            Pane place =
                pane_part(pane, top, left, end * all_columns / picture->width - left, height);
            if (!is_phrase)
                stretch_cell(&cells[column], is_area(picture, row, column), place);
            /* The right half of a wide character is 0. */
            for (int i = column; is_phrase && i < end; i++)
                if (cells[i].character)
                    pane_character(place, 0,
                                   MAXIMUM(0, place.width - (end - column)) / 2 + i - column,
                                   cells[i].style, cells[i].character);
        }
    }
}
