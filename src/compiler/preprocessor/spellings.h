/* String interning: each spelling is kept once, and every token's text points into it. What is
 * known of a spelling lies just before its text, so a token's macro or keyword is found without
 * a look-up. */
#pragma once

#include "base/map.h"

#include <stddef.h>

/* Our own headers see only our own macros. They can therefore use readable names such as `count`
 * and `T`, whatever the user has defined. */
typedef struct Spelling {
    const struct Macro *macro, *system_macro;
    const struct SavedMacro *saved; /* By #pragma push_macro. */
    const char *stands_for;         /* The punctuation that a word such as `and` means. */
    const struct Keyword *keyword;  /* Set by the front end. */
    bool is_expanding;
    char text[];
} Spelling;

typedef struct Spellings {
    Arena *arena;
    Map map;
    ARRAY(Spelling *) all;
    /* Most tokens are one character long, and these spare them the look-up. */
    const char *characters[UINT8_MAX + 1];
} Spellings;

void spellings_start(Spellings *spellings, Arena *arena);
const char *spellings_intern(Spellings *spellings, const char *text, size_t length);

/* `text` came from spellings_intern(). */
static inline Spelling *spelling_of(const char *text)
{
    return (Spelling *)(text - offsetof(Spelling, text));
}
