/* The interface's words in another language. The English text is the key, so the source stays
 * readable and whatever has no translation falls back to English.
 *
 * Wrap whole sentences, never fragments to be glued together: other languages order them
 * differently. A translation may reorder printf arguments with `%2$d`. */
#pragma once

#include "base/map.h"

typedef struct Rewording {
    const char *usual, *instead; /* Both in English. */
} Rewording;

typedef struct Phrases {
    Arena arena;
    Map translations;
    Map blanks; /* Entries that are still to be filled in. */

    /* In place of those: other words for some phrases, which `language` then translates. */
    const Rewording *rewordings;
    int rewording_count;
    const struct Phrases *language;
} Phrases;

/* Marks a literal in a table for translators; pass it to tr() where it is shown. */
#define PHRASE(english) english

/* `phrases` is NULL for English. */
const char *tr(const Phrases *phrases, const char *english) __attribute__((format_arg(2)));
/* Picks the English singular or plural by `count`, and translates that. */
const char *tr_count(const Phrases *phrases, int64_t count, const char *one, const char *many)
    __attribute__((format_arg(3), format_arg(4)));

/* True the first time that a text is found to have no translation; it then stands for itself. */
bool phrases_newly_lack(Phrases *phrases, const char *english);
void phrases_free(Phrases *phrases);
