/* The nearest known name by edit distance, if it is near enough to be a slip of the finger. */
#include "base/suggest.h"

#include <ctype.h>
#include <string.h>

enum { MAX_NAME = 63 };

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The restricted Damerau-Levenshtein distance: how many insertions, deletions, replacements and
 * swaps of neighbours turn one name into the other. Case is free. cost[i][j] is the distance
 * between their first i and j letters. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[MAX_NAME + 1][MAX_NAME + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            int best = MINIMUM(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MINIMUM(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MINIMUM(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *known)
{
    int typed_length = (int)strlen(suggestion->typed), known_length = (int)strlen(known);
    if (typed_length > MAX_NAME || known_length > MAX_NAME)
        return;
    int distance = edit_distance(suggestion->typed, typed_length, known, known_length);
    bool is_close = 3 * distance <= MAXIMUM(typed_length, known_length);
    if (is_close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}

const Message *suggestion_hint(Arena *arena, const Suggestion *suggestion)
{
    return suggestion->best ? arena_message(arena, "; did you mean '%s'?", suggestion->best) : NULL;
}
