/* The table of spellings. It starts with the alternative tokens of [lex.digraph]. */
#include "compiler/preprocessor/spellings.h"

void spellings_start(Spellings *spellings, Arena *arena)
{
    static const char *const words[][2] = {
        {"and", "&&"},    {"or", "||"},    {"not", "!"},     {"xor", "^"},
        {"bitand", "&"},  {"bitor", "|"},  {"compl", "~"},   {"not_eq", "!="},
        {"and_eq", "&="}, {"or_eq", "|="}, {"xor_eq", "^="},
    };
    *spellings = (Spellings){.arena = arena};
    for (int i = 0; i < COUNT_OF(words); i++)
        spelling_of(spellings_intern(spellings, words[i][0], strlen(words[i][0])))->stands_for =
            spellings_intern(spellings, words[i][1], strlen(words[i][1]));
}

static const char *find_or_add(Spellings *spellings, const char *text, size_t length)
{
    Spelling *spelling = map_get_bytes(&spellings->map, text, length);
    if (!spelling) {
        spelling = arena_allocate(spellings->arena, sizeof *spelling + length + 1);
        memcpy(spelling->text, text, length);
        map_put(spellings->arena, &spellings->map, spelling->text, spelling);
        arena_push(spellings->arena, &spellings->all, spelling);
    }
    return spelling->text;
}

const char *spellings_intern(Spellings *spellings, const char *text, size_t length)
{
    if (length != 1)
        return find_or_add(spellings, text, length);
    const char **known = &spellings->characters[(uint8_t)*text];
    if (!*known)
        *known = find_or_add(spellings, text, length);
    return *known;
}
