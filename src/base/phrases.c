/* Looks a phrase up by its English text, which is also the fallback. */
#include "base/phrases.h"

#include "base/text.h"

static const char *reworded(const Phrases *phrases, const char *english)
{
    for (int i = 0; i < phrases->rewording_count; i++)
        if (string_equal(phrases->rewordings[i].usual, english))
            return phrases->rewordings[i].instead;
    return english;
}

const char *tr(const Phrases *phrases, const char *english)
{
    if (phrases && phrases->rewordings) {
        english = reworded(phrases, english);
        phrases = phrases->language;
    }
    const char *translation = phrases ? map_get(&phrases->translations, english) : NULL;
    return translation ? translation : english;
}

const char *tr_count(const Phrases *phrases, int64_t count, const char *one, const char *many)
{
    return tr(phrases, count == 1 ? one : many);
}

bool phrases_newly_lack(Phrases *phrases, const char *english)
{
    if (!phrases || map_get(&phrases->translations, english))
        return false;
    char *kept = arena_string(&phrases->arena, english);
    map_put(&phrases->arena, &phrases->translations, kept, kept);
    return true;
}

void phrases_free(Phrases *phrases)
{
    if (phrases)
        arena_free(&phrases->arena);
    free(phrases);
}
