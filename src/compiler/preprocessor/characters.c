/* Which characters may stand in a name, and what to say about one that may stand nowhere. */
#include "base/characters.h"
#include "base/utf8.h"
#include "compiler/preprocessor/lexer.h"

bool character_is_letter(uint32_t code_point)
{
    bool in_alphabets = code_point >= 0xc0 && code_point < 0x2000;
    bool in_ideographs = code_point >= 0x3040 && code_point < 0xd800;
    return (in_alphabets || in_ideographs) && !character_replacement(code_point);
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
    if (quote)
        describe_unclosed(text, *quote, out);
    else if (character_replacement(code_point))
        character_advise(code_point, out);
    else if (code_point == '\\')
        text_append(out, "a '\\' belongs in a string, or at the very end of a line to continue it");
    else if (character_is_control(code_point))
        text_format(out, "there is an invisible character (U+%04X) here; delete it", code_point);
    else if (code_point == UTF8_REPLACEMENT)
        text_append(out, "this character is not UTF-8, so it may only stand in a comment");
    else
        text_format(out, "'%s' has no meaning in CUDA C outside a string or a comment", text);
}
