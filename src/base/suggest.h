/* "Did you mean": offer every known name, then read `best`.
 *
 *     Suggestion suggestion = {.typed = name};
 *     for (...) suggestion_offer(&suggestion, known);
 */
#pragma once

#include "base/message.h"

typedef struct Suggestion {
    const char *typed;
    const char *best; /* Borrowed; NULL while nothing offered is close enough. */
    int distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *known);
/* "; did you mean 'NAME'?", for the end of another message; NULL where there is no suggestion. */
const Message *suggestion_hint(Arena *arena, const Suggestion *suggestion);
