/* The libraries that warpstep lacks. Programs often include a header and never use it, so such an
 * include is only noted, and the parser refuses the first name that would have come from it. */
#pragma once

#include <stdbool.h>

/* The lists are of words. A star ends a word that is only a beginning. */
typedef struct Library {
    const char *title;
    const char *headers;
    const char *names; /* The commonest that it declares. */
} Library;

/* NULL for any other header, whose absence is a mistake. */
const Library *library_of_header(const char *header);
bool library_declares(const Library *library, const char *name);
