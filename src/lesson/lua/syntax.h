/* Advice for authors who know C but not Lua, whose own syntax errors say little to them. */
#pragma once

#include "base/message.h"
#include "base/source.h"

typedef struct Slip {
    const Message *advice; /* NULL where Lua's message is the best that there is. */
    int line;
    const char *word; /* To point at; may be NULL. */
} Slip;

/* What probably lies behind the syntax error that Lua reports as `message` at `line`. */
Slip syntax_find_slip(Arena *arena, const Source *source, int line, const char *message);
/* A copy of the text, of the same length, with plain spaces for any others outside its strings.
 * Sets `stray` at the first other character there that Lua cannot read. */
const char *syntax_tidy(Arena *arena, const Source *source, Slip *stray) NEVER_NULL;
