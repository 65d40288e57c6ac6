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

const Message *encoding_hint(Arena *arena)
{
    return arena_message(arena, "; save the file as UTF-8, or name its encoding, as in --encoding "
                                "GBK or --encoding WINDOWS-1252");
}

static const Message *unclosed_hint(Arena *arena, const char *text, char quote)
{
    static const char *const curly[] = {"”", "“", "’", "‘"};
    for (int i = 0; i < COUNT_OF(curly); i++)
        if (strstr(text, curly[i]))
            return arena_message(arena, ": %s is a curly quote; type %c instead", curly[i], quote);
    /* The second byte of a character in GBK, Big5 or Shift-JIS can be a backslash. */
    return text[utf8_valid_length(text)] ? encoding_hint(arena) : NULL;
}

const Message *describe_stray(Arena *arena, const char *text)
{
    const char *quote = strpbrk(text, "\"'"), *cursor = text;
    if (quote)
        return arena_message(arena,
                             *quote == '"' ? "this string has no closing \"%p"
                                           : "this character has no closing '%p",
                             unclosed_hint(arena, text, *quote));
    if (!utf8_valid_length(text))
        return arena_message(
            arena, "the byte 0x%02X is not UTF-8, so it may only stand in a comment or a string%p",
            (uint8_t)*text, encoding_hint(arena));
    uint32_t code_point = utf8_next(&cursor);
    if (character_replacement(code_point))
        return character_advice(arena, code_point);
    if (code_point == '\\' && (*cursor == 'u' || *cursor == 'U'))
        return arena_message(arena, "universal character names in identifiers are not supported");
    if (code_point == '\\')
        return arena_message(
            arena, "a '\\' belongs in a string, or at the very end of a line to continue it");
    if (character_is_control(code_point))
        return arena_message(arena, "there is an invisible character (U+%04X) here; delete it",
                             code_point);
    return arena_message(arena, "'%s' has no meaning in CUDA C outside a string or a comment",
                         text);
}
