/* Try blocks and their handlers [except]. */
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/call.h"
#include "compiler/frontend/sema/exceptions.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/declaration.h"
#include "compiler/frontend/syntax/statement.h"

/* A handler's number is one byte of a table. */
enum { MAX_HANDLERS = 127 };

/* caught = specifiers declarator | "...". The type is NULL for the latter. */
static Declarator parse_caught(Parser *parser)
{
    Declarator declarator = {.name.span = here(parser)};
    if (take(parser, "..."))
        return declarator;
    Specifiers specifiers = parse_specifiers(parser);
    if (!specifiers.type)
        fail_expecting(parser, EXPECTED_TYPE);
    parse_declarator(parser, &specifiers, &declarator);
    if (type_has_auto(declarator.type))
        parser_fail(parser, declarator.name.span,
                    "a handler must name its type; to catch anything, write 'catch (...)'");
    if (declarator.type->kind == TYPE_ARRAY || declarator.type->kind == TYPE_FUNCTION)
        declarator.type = type_decayed(parser->arena, declarator.type);
    return declarator;
}

/* handler = "catch" "(" caught ")" block */
static Node *parse_handler(Parser *parser, TryBlock *owner, bool rethrows)
{
    Span span = here(parser);
    parser_expect(parser, "catch");
    if (owner->caught.count && !*array_last(&owner->caught))
        parser_fail(parser, span, "no handler may follow 'catch (...)', which takes everything");
    if (owner->caught.count == MAX_HANDLERS)
        parser_limit(parser, span, "a try block may have %d handlers at most", MAX_HANDLERS);
    Node *block = block_open(parser);
    parser_expect(parser, "(");
    Declarator caught = parse_caught(parser);
    parser_expect(parser, ")");
    arena_push(parser->arena, &owner->caught, caught.type);
    node_append(parser, block,
                handler_begin(parser, caught.type, caught.name.text, caught.name.span));
    node_append(parser, block, parse_block(parser));
    if (rethrows)
        node_append(parser, block, build_throw(parser, NULL, parser->at.token[-1].span));
    return block_close(parser, block);
}

/* The handlers are a chain of `if`s, after which unwinding goes on. */
Node *parse_try_block(Parser *parser, Node *parse_body(Parser *), bool rethrows)
{
    Span span = parser_advance(parser)->span;
    TryBlock *block = arena_new(parser->arena, TryBlock);
    Node *scope = block_open(parser), *node = try_begin(parser, block, span);
    parser->at.scope->is_try_block = true;
    node->left = parse_body(parser);
    block_close(parser, scope);
    Node **rest = &node->right;
    do {
        Node *handler = parse_handler(parser, block, rethrows);
        *rest = node_if(parser, try_chooses(parser, node, block->caught.count), handler);
        rest = &(*rest)->right;
    } while (at(parser, "catch"));
    if (*array_last(&block->caught))
        *rest = build_library_call(parser, "__unwind", (Nodes){0}, span);
    return node;
}
