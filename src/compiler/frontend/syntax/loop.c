/* Loops. All of them, range-for too, become one kind of node. */
#include "compiler/common/unrolling.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/initialiser.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/statement.h"
#include "compiler/frontend/templates/templates.h"

static Node *parse_loop_body(Parser *parser)
{
    bool was_in_loop = parser->at.in_loop;
    parser->at.in_loop = true;
    Node *body = parse_substatement(parser);
    parser->at.in_loop = was_in_loop;
    return body;
}

/* while = "while" "(" condition ")" statement */
static Node *parse_while(Parser *parser, Node *loop)
{
    Node *block = block_open(parser);
    parser->at.loop_depth++;
    parser_expect(parser, "(");
    Node *condition = parse_condition(parser, block);
    parser_expect(parser, ")");
    /* A variable that the condition declares is new each time round, so the test moves into the
     * body. */
    if (block->list.count)
        node_append(parser, block,
                    node_if(parser, build_unary(parser, "!", condition, condition->span),
                            node_statement(parser, NODE_BREAK, condition->span)));
    else
        loop->condition = condition;
    warn_of_empty_body(parser, "while");
    node_append(parser, block, parse_loop_body(parser));
    parser->at.loop_depth--;
    loop->left = block_close(parser, block);
    return loop;
}

/* do = "do" statement "while" "(" expression ")" ";" */
static Node *parse_do(Parser *parser, Node *loop)
{
    parser->at.loop_depth++;
    loop->tests_last = true;
    loop->left = parse_loop_body(parser);
    parser_expect(parser, "while");
    parser_expect(parser, "(");
    loop->condition = convert_to_condition(parser, parse_enclosed(parser, ")"));
    parser->at.loop_depth--;
    parser_expect(parser, ";");
    return loop;
}

/* A variable without a name, so that the user's code cannot clash with it. */
static Node *hidden_local(Parser *parser, Node *block, Type *type, Node *value)
{
    Node *declaration = declare_local(parser, NULL, type, value, value->span);
    node_append(parser, block, declaration);
    return node_object(parser, declaration->object, value->span);
}

/* Declares the range, and gives its first position and the one past its last.
 *
 * This is the rewriting of [stmt.ranged]. */
static Nodes declare_range(Parser *parser, Node *block, Node *range)
{
    Type *any = type_basic(TYPE_AUTO);
    if (range->kind == NODE_BRACES && range->list.count) {
        Type *element = deduce_auto(parser, any, range->list.items[0]);
        range =
            initialise_from_braces(parser, type_array(parser->arena, element, NONE), range, true);
    }
    /* `auto &&` keeps a temporary range alive for the whole loop. */
    range = hidden_local(parser, block, type_reference(parser->arena, any, TYPE_RVALUE_REFERENCE),
                         range);
    Node *begin, *end;
    if (range->type->kind == TYPE_ARRAY && range->type->count != NONE) {
        begin = node_value(parser, range);
        end = node_offset(parser, begin,
                          node_size(parser, (uint64_t)range->type->count, range->span), 1);
    } else if (range->type->kind == TYPE_RECORD && type_is_complete(parser, range->type)) {
        Entities functions = scope_find(parser, "begin");
        if (!functions.count)
            scope_find_by_argument(parser, range->type, "begin", &functions);
        if (!scope_find_inside(parser, range->type->record->scope, "begin").count &&
            functions.count)
            parser_unsupported(parser, range->span,
                               "a loop over a class without a method 'begin' is not supported");
        begin = build_method_call(parser, range, "begin", (Nodes){0});
        end = build_method_call(parser, range, "end", (Nodes){0});
    } else if (range->type->run_time_size) {
        begin = node_value(parser, range);
        end = build_binary(parser, "+", begin,
                           build_binary(parser, "/", node_size_of(parser, range->type, range->span),
                                        node_size_of(parser, range->type->target, range->span)));
    } else {
        parser_fail(parser, range->span,
                    "a '%s' does not know its length, so this loop needs a counter",
                    spell(parser, range->type));
    }
    begin = hidden_local(parser, block, any, begin);
    return nodes_of(parser, begin, hidden_local(parser, block, any, end));
}

/* range = specifiers (declarator | "[" names "]") ":" initialiser ")" statement */
static void parse_range_for(Parser *parser, Node *block, Node *loop)
{
    Specifiers specifiers = parse_specifiers(parser);
    if (!specifiers.type)
        fail_expecting(parser, EXPECTED_TYPE);
    specifiers.type = parse_pointers(parser, specifiers.type);
    const Token *bindings = at(parser, "[") ? parser->at.token : NULL;
    Declarator declarator = {.type = specifiers.type};
    if (bindings)
        parser->at.token = token_after_group(parser, bindings);
    else
        parse_declarator(parser, &specifiers, &declarator);
    parser_expect(parser, ":");
    Nodes ends = declare_range(parser, block, parse_initialiser(parser));
    parser_expect(parser, ")");
    Node *position = ends.items[0];
    loop->condition =
        convert_to_condition(parser, build_binary(parser, "!=", position, ends.items[1]));
    loop->step = node_full_expression(
        parser,
        node_discarded(parser, build_increment(parser, "++", position, false, position->span)));
    parser->at.loop_depth++;
    Node *body = block_open(parser), *element = build_unary(parser, "*", position, position->span);
    node_append(parser, body,
                bindings ? declare_bindings(parser, declarator.type, bindings, element)
                         : declare_local(parser, declarator.name.text, declarator.type, element,
                                         declarator.name.span));
    node_append(parser, body, parse_loop_body(parser));
    loop->left = block_close(parser, body);
}

static void parse_counted_for(Parser *parser, Node *block, Node *loop)
{
    if (!parser_header_has(parser, ";", ";"))
        parser_fail(parser, loop->span,
                    "the three parts of a 'for' are separated by ';': for (int i = 0; i < n; i++)");
    node_append(parser, block, parse_simple_statement(parser));
    parser->at.loop_depth++;
    if (parser_at_type(parser))
        parser_unsupported(parser, here(parser),
                           "a declaration as the condition of a 'for' is not supported");
    if (!at(parser, ";"))
        loop->condition = parse_condition(parser, NULL);
    parser_expect(parser, ";");
    if (!at(parser, ")"))
        loop->step = node_full_expression(parser, node_discarded(parser, parse_expression(parser)));
    parser_expect(parser, ")");
    warn_of_empty_body(parser, "for");
    loop->left = parse_loop_body(parser);
}

/* for = "for" "(" (simple-statement [expression] ";" [expression] ")" statement | range) */
static Node *parse_for(Parser *parser, Node *loop)
{
    Node *block = block_open(parser);
    parser_expect(parser, "(");
    bool is_range = !parser_header_has(parser, ";", ";") && parser_header_has(parser, ":", ";");
    (is_range ? parse_range_for : parse_counted_for)(parser, block, loop);
    parser->at.loop_depth--;
    node_append(parser, block, loop);
    return block_close(parser, block);
}

Node *parse_loop(Parser *parser, int unrolling)
{
    const Token *keyword = parser->at.token;
    if (!take(parser, "for") && !take(parser, "while") && !take(parser, "do"))
        return NULL;
    Node *loop = node_statement(parser, NODE_LOOP, keyword->span);
    loop->unrolling = unrolling;
    if (token_is(keyword, "for"))
        return parse_for(parser, loop);
    return token_is(keyword, "while") ? parse_while(parser, loop) : parse_do(parser, loop);
}

/* The preprocessor hands the pragma on as tokens, since its count may be a template's argument. */
Node *parse_unrolled(Parser *parser)
{
    Span span = parser_advance(parser)->span;
    parser_expect(parser, "(");
    int64_t count =
        at(parser, ")") ? UNROLL_FULLY : parse_integer_constant(parser, NEEDED_FOR_UNROLL_COUNT);
    parser_expect(parser, ")");
    Node *loop = parse_loop(parser, (int)CLAMP(count, UNROLL_FULLY, INT32_MAX));
    if (!loop)
        parser_warn(parser, span, "'#pragma unroll' has no effect unless a loop follows it");
    return loop;
}
