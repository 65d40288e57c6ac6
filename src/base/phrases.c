/* Looks a phrase up by its English text, which is also the fallback. */
#include "base/phrases.h"

const char *tr(const Phrases *phrases, const char *english)
{
    const char *translation = phrases ? map_get(&phrases->translations, english) : NULL;
    return translation ? translation : english;
}

const char *tr_count(const Phrases *phrases, int64_t count, const char *one, const char *many)
{
    return tr(phrases, count == 1 ? one : many);
}
