/* Joins whole sentences into a paragraph. */
#pragma once

#include "base/text.h"

/* Appends a sentence with a capital first letter, after a space if one precedes it. Returns true,
 * which is what View.narrate returns once it has spoken. */
bool say(Text *out, const char *format, ...) PRINTF_LIKE(2);
/* Adds a full stop after a word: faults and findings come without one, like a compiler's errors. */
void end_sentence(Text *out);
