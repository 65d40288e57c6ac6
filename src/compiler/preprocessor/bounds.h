/* What the preprocessor refuses. Each limit is far above real use, and low enough that input past
 * it is refused within a second or two and a few hundred megabytes. */
#pragma once

enum {
    MAX_TOKENS = 2000000,          /* Handed to the parser. */
    MAX_EXPANDED_TOKENS = 4000000, /* Copied by all macros together: they can double each step. */
    MAX_MADE_BYTES = 16 << 20,     /* Spelt by all # and ## together, which can double too. */
    MAX_MACRO_PARAMETERS = 256,    /* What C++ asks a compiler to manage (Annex B). */
    MAX_ARGUMENT_DEPTH = 200,      /* Macros in the arguments of macros: one recursion a level. */
    MAX_CONDITION_DEPTH = 200,     /* Nesting in an #if expression, likewise. */
    MAX_INCLUDE_DEPTH = 200,       /* As in gcc. */
    MAX_INCLUDES = 20000, /* A file that includes itself twice is wide before it is deep. */
    MAX_INCLUDED_BYTES = 32 << 20,
};
