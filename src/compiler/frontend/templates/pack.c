/* Parameter packs. `f(args)...` is expanded by reading its tokens once for each member of the
 * pack; meanwhile the pack's name means that member. */
#include "compiler/frontend/templates/pack.h"

#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"

/* The length of the first pack that the tokens name, or NONE. */
static int pack_length(Parser *parser, const Token *start, const Token *end)
{
    int index = parser->at.pack_index, length = NONE;
    parser->at.pack_index = NONE;
    for (const Token *token = start; token < end && length == NONE; token++) {
        const Entity *entity =
            token->kind == TOKEN_NAME ? scope_find_first(parser, token->text) : NULL;
        bool is_counted = token_is(token - 2, "...") && token_is(token - 3, "sizeof");
        if (entity && entity->kind == ENTITY_PACK && !is_counted)
            length = entity->elements.count;
    }
    parser->at.pack_index = index;
    return length;
}

/* The "..." comes after what it repeats, so this looks ahead to the end of the element. */
Expansion expansion_begin(Parser *parser, bool in_angles)
{
    Expansion expansion = {
        .start = parser->at.token, .count = 1, .outer_index = parser->at.pack_index};
    if (!parser->at.scope->sees_pack)
        return expansion;
    Context start = parser->at;
    parser_skip_element(parser, in_angles);
    const Token *end = parser->at.token;
    bool expands =
        end - start.token >= 2 && !parser->at.split &&
        (token_is(end - 1, "...") || (token_is(end - 2, "...") && end[-1].kind == TOKEN_NAME));
    parser->at = start;
    int length = expands ? pack_length(parser, start.token, end) : NONE;
    if (length != NONE) {
        expansion.end = end;
        expansion.count = length;
    }
    return expansion;
}

bool expansion_next(Parser *parser, Expansion *expansion)
{
    bool has_more = expansion->index < expansion->count;
    if (expansion->end) {
        parser->at.token = has_more ? expansion->start : expansion->end;
        parser->at.split = 0;
        parser->at.pack_index = has_more ? expansion->index : expansion->outer_index;
    }
    expansion->index++;
    return has_more;
}

/* One side of a fold: every member of its pack, or the one initial value. */
static bool append_operands(Parser *parser, Nodes *operands, const Token *start, const Token *end)
{
    int length = pack_length(parser, start, end);
    Expansion each = {.start = start,
                      .end = end,
                      .index = 0,
                      .count = length == NONE ? 1 : length,
                      .outer_index = parser->at.pack_index};
    while (expansion_next(parser, &each))
        arena_push(parser->arena, operands, parse_unary(parser));
    return length != NONE;
}

/* fold = "(" [operand operator] "..." [operator operand] ")"
 *
 * A fold expression [expr.prim.fold] joins the pack's members with one operator. */
Node *parse_fold(Parser *parser)
{
    if (!parser->at.scope->sees_pack)
        return NULL;
    const Token *open = parser->at.token, *close = token_after_group(parser, open) - 1,
                *dots = open + 1;
    while (dots < close && (!token_is(dots, "...") || token_is(dots - 1, "sizeof")))
        dots = token_after_group(parser, dots);
    const char *symbol = (dots == open + 1 ? dots + 1 : dots - 1)->text;
    if (dots >= close || (!operator_precedence(symbol) && !string_equal(symbol, ",")))
        return NULL;
    Nodes operands = {0};
    bool groups_right = dots > open + 1 && append_operands(parser, &operands, open + 1, dots - 1);
    if (dots + 1 < close)
        append_operands(parser, &operands, dots + 2, close);
    parser->at.token = close + 1;
    /* An empty fold is true for &&, and false for ||. */
    if (!operands.count)
        return node_integer(parser, type_basic(TYPE_BOOL), string_equal(symbol, "&&"), open->span);
    Node *result = operands.items[groups_right ? operands.count - 1 : 0];
    for (int i = 1; i < operands.count; i++)
        result = groups_right
                     ? build_binary(parser, symbol, operands.items[operands.count - 1 - i], result)
                     : build_binary(parser, symbol, result, operands.items[i]);
    return result;
}
