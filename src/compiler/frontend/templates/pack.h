/* Pack expansion [temp.variadic]: one element of a list, read once for each member of the pack
 * that it names.
 *
 *     for (Expansion each = expansion_begin(parser, false); expansion_next(parser, &each);) */
#pragma once

#include "compiler/frontend/parser.h"

typedef struct Expansion {
    const Token *start, *end; /* `end` is NULL for an ordinary element. */
    int index, count, outer_index;
} Expansion;

Expansion expansion_begin(Parser *parser, bool in_angles);
bool expansion_next(Parser *parser, Expansion *expansion);
/* The fold expression that starts at this "(", or NULL if it is none. */
Node *parse_fold(Parser *parser);
