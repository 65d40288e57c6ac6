/* The libraries that warpstep lacks. Programs often include a header and never use it, so such an
 * include is only noted, and the parser refuses the first name that would have come from it. */
#pragma once

#include <stdbool.h>

/* The lists below are of words. A star ends a word that is only a beginning. */
bool words_include(const char *words, const char *text);

typedef struct Library {
    const char *title;
    const char *headers;
    const char *names; /* The commonest that it declares. */
} Library;

/* NULL for any other header, whose absence is a mistake. */
const Library *library_of_header(const char *header);

/* Names that the real headers declare, and ours do not. */
typedef struct Gap {
    const char *title; /* NULL where they share no feature. */
    const char *names;
} Gap;

const Gap *gap_with_name(const char *name);
bool gap_has_member(const char *name);
