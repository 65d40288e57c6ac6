/* The guards that keep any source, however strange, within the stack, the memory and a few
 * seconds. */
#include "compiler/frontend/bounds.h"

#include "compiler/frontend/fail.h"
#include "compiler/frontend/syntax/cursor.h"

/* The memory is checked here too, since all work passes through it often. */
void parser_descend(Parser *parser)
{
    if (++parser->at.nesting > MAX_NESTING)
        parser_limit(parser, here(parser), "this is nested more than %d levels deep", MAX_NESTING);
    if (parser->arena->total > MAX_TREE_BYTES)
        parser_limit(parser, here(parser), "the program takes more than %d MiB to compile",
                     MAX_TREE_BYTES >> 20);
}

void parser_ascend(Parser *parser)
{
    assert(parser->at.nesting > 0);
    parser->at.nesting--;
}

/* The stack grows downwards on every machine that warpstep runs on. */
void parser_check_stack(Parser *parser, Span span)
{
    enum { MAX_STACK_BYTES = 6 << 20 }; /* Of the 8 MiB that Linux and macOS give a process. */
    if (parser->stack_start - (uintptr_t)__builtin_frame_address(0) > MAX_STACK_BYTES)
        parser_limit(parser, span,
                     "this goes round in a circle: each conversion, copy or instance that it needs "
                     "needs another");
}

void parser_count_search(Parser *parser, int length)
{
    enum { MAX_COMPARISONS = 400 * 1000 * 1000 }; /* About a second. */
    parser->comparisons += length;
    if (parser->comparisons > MAX_COMPARISONS)
        parser_limit(parser, here(parser),
                     "the program has too many overloads of one name, or cases in one switch: "
                     "telling them apart takes more than the limit of %d comparisons",
                     MAX_COMPARISONS);
}
