/* "Did you mean": offer every known name, then read `best`.
 *
 *     Suggestion suggestion = {.typed = name};
 *     for (...) suggestion_offer(&suggestion, known);
 */
#pragma once

#include "base/text.h"

typedef struct Suggestion {
    const char *typed;
    const char *best; /* Borrowed; NULL while nothing offered is close enough. */
    int distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *known);
/* Appends "; did you mean 'NAME'?" where there is a suggestion. */
void suggestion_append(const Suggestion *suggestion, Text *out);
