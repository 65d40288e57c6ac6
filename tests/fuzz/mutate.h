/* Edits of source text that often leave it a program, where edits of single bytes seldom do. */
#pragma once

#include "base/text.h"

/* Replaces a word, a number, an operator or a line of `text`, mostly by another of its kind from
 * `donor`, which may be the text itself. `seed` is the state of nrand48(). */
void mutate_source(Text *text, const Text *donor, unsigned short seed[3]);
