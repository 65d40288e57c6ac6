/* What the front end refuses to go beyond. Each limit is far above real use. */
#pragma once

#include "compiler/frontend/parser.h"

enum {
    /* The parser recurses once for each level; this keeps it far from the end of the stack. */
    MAX_NESTING = 500,
    /* Templates that instantiate templates. Real code stays below a few dozen. */
    MAX_TEMPLATE_DEPTH = 200,
    /* The evaluator recurses once for each level of expressions and calls. */
    MAX_EVALUATION_DEPTH = 2000,
    /* Bounds the time and memory of templates that multiply without getting deep. */
    MAX_TREE_BYTES = 256 << 20,
    /* A larger host variable gets its value when the program starts instead. */
    MAX_EVALUATED_BYTES = 32 << 20,
    /* Offsets within an object are ints. */
    MAX_OBJECT_BYTES = 0x7fffffff,
};

/* Around each step of a recursion that the source can repeat. Restoring a saved Context ascends
 * too. */
void parser_descend(Parser *parser);
void parser_ascend(Parser *parser);
/* For recursion that reads no tokens, and so passes no parser_descend(). */
void parser_check_stack(Parser *parser, Span span);
/* Counts a search through a list, since a long list searched often takes time but no memory. */
void parser_count_search(Parser *parser, int length);
