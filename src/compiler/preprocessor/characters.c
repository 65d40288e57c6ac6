/* Characters beyond ASCII. Code pasted from slides and web pages is full of look-alikes: those that
 * cannot be seen count as spaces, and the others are named along with what to type instead. */
#include "base/utf8.h"
#include "compiler/preprocessor/lexer.h"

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

bool character_is_letter(uint32_t code_point)
{
    bool in_alphabets = code_point >= 0xc0 && code_point < 0x2000;
    bool in_ideographs = code_point >= 0x3040 && code_point < 0xd800;
    return (in_alphabets || in_ideographs) && find_look_alike(code_point) == NONE;
}

static void describe_unclosed(const char *text, char quote, Text *out)
{
    static const char *const curly[] = {"”", "“", "’", "‘"};
    text_format(out, "this %s has no closing %c", quote == '"' ? "string" : "character", quote);
    for (int i = 0; i < COUNT_OF(curly); i++) {
        if (strstr(text, curly[i])) {
            text_format(out, ": %s is a curly quote; type %c instead", curly[i], quote);
            return;
        }
    }
}

void describe_stray(const char *text, Text *out)
{
    const char *quote = strpbrk(text, "\"'"), *cursor = text;
    uint32_t code_point = utf8_next(&cursor);
    int known = find_look_alike(code_point);
    if (quote)
        describe_unclosed(text, *quote, out);
    else if (known != NONE)
        text_format(out, "%s is %s (U+%04X); type %s instead", text, look_alikes[known].name,
                    code_point, look_alikes[known].replacement);
    else if (code_point >= FIRST_FULL_WIDTH && code_point <= LAST_FULL_WIDTH)
        text_format(out, "%s is a full-width character (U+%04X); type %c instead", text, code_point,
                    (char)(code_point - FIRST_FULL_WIDTH + '!'));
    else if (code_point == '\\')
        text_append(out, "a '\\' belongs in a string, or at the very end of a line to continue it");
    else if (character_is_control(code_point))
        text_format(out, "there is an invisible character (U+%04X) here; delete it", code_point);
    else if (code_point == UTF8_REPLACEMENT)
        text_append(out, "this character is not UTF-8, so it may only stand in a comment");
    else
        text_format(out, "'%s' has no meaning in CUDA C outside a string or a comment", text);
}
