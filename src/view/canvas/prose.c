/* Wraps prose greedily: each line takes as many words as fit. The text first becomes a list of
 * styled letters, so that markup has no width; lines then break at spaces, or between Chinese
 * characters where their punctuation allows. */
#include "view/canvas/prose.h"

#include "base/array.h"
#include "base/utf8.h"

typedef struct Letter {
    uint32_t character;
    Style style;
    bool is_code;
} Letter;

typedef ARRAY(Letter) Letters;

/* Ideographs, kana and their punctuation: the scripts that put no spaces between words. */
static bool is_unspaced(uint32_t character)
{
    return (character >= 0x3000 && character <= 0x9fff) ||
           (character >= 0xff00 && character <= 0xff60);
}

/* A translation sets a space beside each placeholder, in case a number fills it. Where Chinese
 * fills it instead, the space goes. */
static void add_letter(Letters *letters, Letter letter)
{
    int count = letters->count;
    if (count >= 2 && is_unspaced(letter.character) && !letter.is_code &&
        letters->items[count - 1].character == ' ' &&
        is_unspaced(letters->items[count - 2].character))
        letters->count--;
    array_push(letters, letter);
}

/* A marker without its closing twin is ordinary text. */
static Letters read_letters(const char *prose, Style style)
{
    Letters letters = {0};
    bool code = false, strong = false;
    while (*prose) {
        if (*prose == '`' && (code || strchr(prose + 1, '`'))) {
            code = !code;
            prose++;
        } else if (!code && string_starts_with(prose, "**") &&
                   (strong || strstr(prose + 2, "**"))) {
            strong = !strong;
            prose += 2;
        } else {
            Style own = code && !(style & STYLE_FILLED) ? (style & ~STYLE_ROLE) | ROLE_CODE : style;
            if (strong)
                own |= own == ROLE_TEXT ? ROLE_STRONG : STYLE_BOLD;
            add_letter(&letters,
                       (Letter){.character = utf8_next(&prose), .style = own, .is_code = code});
        }
    }
    return letters;
}

static bool is_one_of(uint32_t character, const char *set)
{
    while (*set)
        if (utf8_next(&set) == character)
            return true;
    return false;
}

static int letter_width(Letter letter)
{
    return character_is_control(letter.character) ? 1 : character_width(letter.character);
}

/* Chinese may break between any two characters, except before a closing mark or after an opening
 * one. These are a few of the rules of Unicode Standard Annex #14. */
static bool may_break_between(Letter before, Letter after)
{
    if (before.is_code && after.is_code)
        return false;
    if (before.character == ' ' || after.character == ' ')
        return true;
    return (letter_width(before) == 2 || letter_width(after) == 2) &&
           !is_one_of(after.character, "，。、；：？！）》」』】”’…%,.;:?!)") &&
           !is_one_of(before.character, "（《「『【“‘(");
}

/* Whether the space at `index` stands between a number and a unit's symbol. */
static bool precedes_unit(const Letters *letters, int index)
{
    static const char *const units[] = {"ns", "µs", "ms", "KiB", "MiB", "GiB", "GB/s"};
    if (index < 1 || letters->items[index].character != ' ' ||
        !is_one_of(letters->items[index - 1].character, "0123456789"))
        return false;
    for (int i = 0; i < COUNT_OF(units); i++) {
        const char *rest = units[i], *next = rest;
        for (int at = index + 1;
             *rest && at < letters->count && letters->items[at].character == utf8_next(&next); at++)
            rest = next;
        if (!*rest)
            return true;
    }
    return false;
}

/* Chinese typesetting leaves no character alone with its full stop on a paragraph's last line. */
static bool would_be_stranded(const Letters *letters, int start)
{
    int after = start + 2;
    return after <= letters->count && is_unspaced(letters->items[start].character) &&
           is_one_of(letters->items[start + 1].character, "。？！") &&
           (after == letters->count || letters->items[after].character == '\n');
}

/* Code stays on one line if it can; failing that it breaks at a space, and then anywhere. */
static int line_end(const Letters *letters, int start, int width)
{
    int best = 0, last_space = 0;
    for (int i = start, used = 0; i < letters->count; i++) {
        Letter letter = letters->items[i];
        if (letter.character == '\n')
            return i;
        if (i > start && may_break_between(letters->items[i - 1], letter) &&
            !would_be_stranded(letters, i) && !precedes_unit(letters, i) &&
            !precedes_unit(letters, i - 1))
            best = i;
        if (i > start && letter.character == ' ')
            last_space = i;
        used += letter_width(letter);
        if (used > width)
            return best ? best : last_space ? last_space : MAXIMUM(i, start + 1);
    }
    return letters->count;
}

/* The later lines of a paragraph line up after its leading spaces and its bullet or number. */
static int hanging_indent(const Letters *letters, int start)
{
    int i = start;
    while (i < letters->count && letters->items[i].character == ' ')
        i++;
    if (i + 1 < letters->count && is_one_of(letters->items[i].character, "-•▸└") &&
        letters->items[i + 1].character == ' ')
        i += 2;
    else if (i + 2 < letters->count && is_one_of(letters->items[i].character, "123456789") &&
             letters->items[i + 1].character == '.' && letters->items[i + 2].character == ' ')
        i += 3;
    return i - start;
}

static void draw_letters(Pane pane, int row, int column, const Letter *letters, int count)
{
    for (int i = 0; i < count && row < pane.height; i++)
        column = pane_character(pane, row, column, letters[i].style, letters[i].character);
}

int pane_prose(Pane pane, Style style, const char *prose)
{
    Letters letters = read_letters(prose, style);
    int row = 0, indent = 0;
    bool opens_paragraph = true;
    for (int start = 0; start < letters.count; row++) {
        int column = opens_paragraph ? 0 : indent;
        if (opens_paragraph)
            indent = MINIMUM(hanging_indent(&letters, start), pane.width / 2);
        int end = line_end(&letters, start, pane.width - column);
        assert(end >= start && end <= letters.count);
        draw_letters(pane, row, column, letters.items + start, end - start);
        start = end;
        while (start < letters.count && letters.items[start].character == ' ')
            start++;
        opens_paragraph = start < letters.count && letters.items[start].character == '\n';
        start += opens_paragraph;
    }
    array_free(&letters);
    return row;
}

/* Wraps it on a pane without a canvas. */
int prose_height(const char *prose, int width)
{
    return pane_prose((Pane){.width = width}, ROLE_TEXT, prose);
}

void prose_shorten(Text *prose, int width, int rows)
{
    static const char *const stops[] = {". ", "? ", "。", "？"};
    for (size_t end = prose->length; end-- > 0;)
        for (int i = 0; i < COUNT_OF(stops); i++)
            if (string_starts_with(prose->bytes + end, stops[i]) &&
                prose_height(prose->bytes, width) > rows)
                text_truncate(prose, end + strcspn(stops[i], " "));
}
