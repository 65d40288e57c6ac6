/* One table of look-alikes serves code, lessons, answers and the command line. */
#include "base/characters.h"

#include "base/utf8.h"

/* Unicode repeats ASCII's '!' to '~' here, for East Asian keyboards. */
enum { FIRST_FULL_WIDTH = 0xff01, LAST_FULL_WIDTH = 0xff5e };

/* Whole sentences, since a language may word each differently. */
#define BACKTICK MESSAGE("%s is a backtick (U+%04X); type %s instead")
#define ANGLE_QUOTE MESSAGE("%s is an angle quote (U+%04X); type %s instead")
#define ACCENT MESSAGE("%s is an accent (U+%04X); type %s instead")
#define MIDDLE_DOT MESSAGE("%s is a middle dot (U+%04X); type %s instead")
#define MULTIPLICATION_SIGN MESSAGE("%s is a multiplication sign (U+%04X); type %s instead")
#define DIVISION_SIGN MESSAGE("%s is a division sign (U+%04X); type %s instead")
#define GREEK_QUESTION_MARK MESSAGE("%s is a Greek question mark (U+%04X); type %s instead")
#define DASH MESSAGE("%s is a dash (U+%04X); type %s instead")
#define CURLY_QUOTE MESSAGE("%s is a curly quote (U+%04X); type %s instead")
#define ELLIPSIS MESSAGE("%s is an ellipsis (U+%04X); type %s instead")
#define PRIME MESSAGE("%s is a prime (U+%04X); type %s instead")
#define DOUBLE_PRIME MESSAGE("%s is a double prime (U+%04X); type %s instead")
#define ARROW MESSAGE("%s is an arrow (U+%04X); type %s instead")
#define TYPESET_MINUS_SIGN MESSAGE("%s is a typeset minus sign (U+%04X); type %s instead")
#define TYPESET_ASTERISK MESSAGE("%s is a typeset asterisk (U+%04X); type %s instead")
#define TYPESET_TILDE MESSAGE("%s is a typeset tilde (U+%04X); type %s instead")
#define MATHEMATICAL_SIGN MESSAGE("%s is a mathematical sign (U+%04X); type %s instead")
#define IDEOGRAPHIC_COMMA MESSAGE("%s is an ideographic comma (U+%04X); type %s instead")
#define IDEOGRAPHIC_FULL_STOP MESSAGE("%s is an ideographic full stop (U+%04X); type %s instead")
#define FULL_WIDTH_BRACKET MESSAGE("%s is a full-width bracket (U+%04X); type %s instead")
#define LIGATURE MESSAGE("%s is a ligature (U+%04X); type %s instead")

static const struct {
    uint32_t first, last;
    const char *advice, *replacement;
} look_alikes[] = {
    {0x0060, 0x0060, BACKTICK, "'"},
    {0x00ab, 0x00ab, ANGLE_QUOTE, "<<"},
    {0x00b4, 0x00b4, ACCENT, "'"},
    {0x00b7, 0x00b7, MIDDLE_DOT, "*"},
    {0x00bb, 0x00bb, ANGLE_QUOTE, ">>"},
    {0x00d7, 0x00d7, MULTIPLICATION_SIGN, "*"},
    {0x00f7, 0x00f7, DIVISION_SIGN, "/"},
    {0x02c6, 0x02c6, ACCENT, "^"},
    {0x02dc, 0x02dc, ACCENT, "~"},
    {0x037e, 0x037e, GREEK_QUESTION_MARK, ";"},
    {0x2010, 0x2015, DASH, "-"},
    {0x2018, 0x201b, CURLY_QUOTE, "'"},
    {0x201c, 0x201f, CURLY_QUOTE, "\""},
    {0x2026, 0x2026, ELLIPSIS, "..."},
    {0x2032, 0x2032, PRIME, "'"},
    {0x2033, 0x2033, DOUBLE_PRIME, "\""},
    {0x2192, 0x2192, ARROW, "->"},
    {0x2212, 0x2212, TYPESET_MINUS_SIGN, "-"},
    {0x2217, 0x2217, TYPESET_ASTERISK, "*"},
    {0x223c, 0x223c, TYPESET_TILDE, "~"},
    {0x2260, 0x2260, MATHEMATICAL_SIGN, "!="},
    {0x2264, 0x2264, MATHEMATICAL_SIGN, "<="},
    {0x2265, 0x2265, MATHEMATICAL_SIGN, ">="},
    {0x226a, 0x226a, MATHEMATICAL_SIGN, "<<"},
    {0x226b, 0x226b, MATHEMATICAL_SIGN, ">>"},
    {0x22d8, 0x22d8, MATHEMATICAL_SIGN, "<<<"},
    {0x22d9, 0x22d9, MATHEMATICAL_SIGN, ">>>"},
    {0x3001, 0x3001, IDEOGRAPHIC_COMMA, ","},
    {0x3002, 0x3002, IDEOGRAPHIC_FULL_STOP, "."},
    {0x3008, 0x3008, FULL_WIDTH_BRACKET, "<"},
    {0x3009, 0x3009, FULL_WIDTH_BRACKET, ">"},
    {0x300a, 0x300a, FULL_WIDTH_BRACKET, "<"},
    {0x300b, 0x300b, FULL_WIDTH_BRACKET, ">"},
    {0x3010, 0x3010, FULL_WIDTH_BRACKET, "["},
    {0x3011, 0x3011, FULL_WIDTH_BRACKET, "]"},
    {0xfb00, 0xfb00, LIGATURE, "ff"},
    {0xfb01, 0xfb01, LIGATURE, "fi"},
    {0xfb02, 0xfb02, LIGATURE, "fl"},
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

const Message *character_advice(Arena *arena, uint32_t code_point)
{
    char typed[UTF8_MAX_BYTES + 1] = "";
    utf8_encode(code_point, typed);
    int known = find_look_alike(code_point);
    if (known == NONE)
        return arena_message(arena, "%s is a full-width character (U+%04X); type %c instead", typed,
                             code_point, character_replacement(code_point));
    return arena_message(arena, look_alikes[known].advice, typed, code_point,
                         look_alikes[known].replacement);
}
