/* One table of look-alikes serves code, lessons, answers and the command line. */
#include "base/characters.h"

/* Unicode repeats ASCII's '!' to '~' here, for East Asian keyboards. */
enum { FIRST_FULL_WIDTH = 0xff01, LAST_FULL_WIDTH = 0xff5e };

static const struct {
    uint32_t first, last;
    const char *name, *replacement;
} look_alikes[] = {
    {0x0060, 0x0060, "a backtick", "'"},
    {0x00ab, 0x00ab, "an angle quote", "<<"},
    {0x00b4, 0x00b4, "an accent", "'"},
    {0x00b7, 0x00b7, "a middle dot", "*"},
    {0x00bb, 0x00bb, "an angle quote", ">>"},
    {0x00d7, 0x00d7, "a multiplication sign", "*"},
    {0x00f7, 0x00f7, "a division sign", "/"},
    {0x02c6, 0x02c6, "an accent", "^"},
    {0x02dc, 0x02dc, "an accent", "~"},
    {0x037e, 0x037e, "a Greek question mark", ";"},
    {0x2010, 0x2015, "a dash", "-"},
    {0x2018, 0x201b, "a curly quote", "'"},
    {0x201c, 0x201f, "a curly quote", "\""},
    {0x2026, 0x2026, "an ellipsis", "..."},
    {0x2032, 0x2032, "a prime", "'"},
    {0x2033, 0x2033, "a double prime", "\""},
    {0x2192, 0x2192, "an arrow", "->"},
    {0x2212, 0x2212, "a typeset minus sign", "-"},
    {0x2217, 0x2217, "a typeset asterisk", "*"},
    {0x223c, 0x223c, "a typeset tilde", "~"},
    {0x2260, 0x2260, "a mathematical sign", "!="},
    {0x2264, 0x2264, "a mathematical sign", "<="},
    {0x2265, 0x2265, "a mathematical sign", ">="},
    {0x226a, 0x226a, "a mathematical sign", "<<"},
    {0x226b, 0x226b, "a mathematical sign", ">>"},
    {0x22d8, 0x22d8, "a mathematical sign", "<<<"},
    {0x22d9, 0x22d9, "a mathematical sign", ">>>"},
    {0x3001, 0x3001, "an ideographic comma", ","},
    {0x3002, 0x3002, "an ideographic full stop", "."},
    {0x3008, 0x3008, "a full-width bracket", "<"},
    {0x3009, 0x3009, "a full-width bracket", ">"},
    {0x300a, 0x300a, "a full-width bracket", "<"},
    {0x300b, 0x300b, "a full-width bracket", ">"},
    {0x3010, 0x3010, "a full-width bracket", "["},
    {0x3011, 0x3011, "a full-width bracket", "]"},
    {0xfb00, 0xfb00, "a ligature", "ff"},
    {0xfb01, 0xfb01, "a ligature", "fi"},
    {0xfb02, 0xfb02, "a ligature", "fl"},
};

bool character_is_blank(uint32_t code_point)
{
    switch (code_point) {
    case ' ':
    case '\t':
    case '\v':
    case '\f':
    case '\r':
    case 0x00a0: /* no-break space */
    case 0x00ad: /* soft hyphen */
    case 0x2028: /* line separator */
    case 0x2029: /* paragraph separator */
    case 0x202f: /* narrow no-break space */
    case 0x205f: /* mathematical space */
    case 0x2060: /* word joiner */
    case 0x3000: /* ideographic space */
    case 0xfeff: /* zero-width no-break space */ return true;
    default: return code_point >= 0x2000 && code_point <= 0x200f; /* from em spaces to zero width */
    }
}

static int find_look_alike(uint32_t code_point)
{
    for (int i = 0; i < COUNT_OF(look_alikes); i++)
        if (code_point >= look_alikes[i].first && code_point <= look_alikes[i].last)
            return i;
    return NONE;
}

char character_replacement(uint32_t code_point)
{
    if (code_point >= FIRST_FULL_WIDTH && code_point <= LAST_FULL_WIDTH)
        return (char)(code_point - FIRST_FULL_WIDTH + '!');
    int known = find_look_alike(code_point);
    return known == NONE ? '\0' : look_alikes[known].replacement[0];
}

void character_advise(uint32_t code_point, Text *out)
{
    int known = find_look_alike(code_point);
    char plain[] = {character_replacement(code_point), '\0'};
    text_append_character(out, code_point);
    text_format(out, " is %s (U+%04X); type %s instead",
                known == NONE ? "a full-width character" : look_alikes[known].name, code_point,
                known == NONE ? plain : look_alikes[known].replacement);
}
