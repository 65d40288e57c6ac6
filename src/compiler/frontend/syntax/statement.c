/* Blocks, branches, labels and jumps. */
#include "compiler/frontend/syntax/statement.h"

#include "compiler/common/unrolling.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/initialiser.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/templates/templates.h"

static Node *parse_statement(Parser *parser);

/* The block remembers the last live object, so that closing it ends those declared inside. */
Node *block_open(Parser *parser)
{
    Node *block = node_statement(parser, NODE_BLOCK, here(parser));
    block->object = parser->at.live;
    scope_enter(parser);
    return block;
}

Node *block_close(Parser *parser, Node *block)
{
    assert(block->kind == NODE_BLOCK);
    parser->at.live = block->object;
    scope_leave(parser);
    return block;
}

static void parse_statements(Parser *parser, Node *block)
{
    parser_expect(parser, "{");
    while (!take(parser, "}")) {
        if (at(parser, ""))
            fail_expecting_token(parser, "}");
        node_append(parser, block, parse_statement(parser));
    }
}

Node *parse_block(Parser *parser)
{
    Node *block = block_open(parser);
    parse_statements(parser, block);
    return block_close(parser, block);
}

/* A jump may leave the scope of an object with a destructor, but not enter it [stmt.dcl]. So the
 * last live object at the label must be among those live at the jump. */
static void check_jump(Parser *parser, const Object *live, const Node *label)
{
    assert(label->kind == NODE_LABEL);
    while (live && live != label->object)
        live = live->previous_live;
    if (live != label->object)
        parser_fail(parser, label->span,
                    "a jump to here would skip the construction of an object; "
                    "put that object in its own { }");
}

Node *parse_function_block(Parser *parser)
{
    assert(parser->at.routine && parser->at.body);
    Node *block = node_statement(parser, NODE_BLOCK, here(parser));
    parse_statements(parser, block);
    return block;
}

void resolve_gotos(Parser *parser)
{
    array_each (jump, &parser->at.body->gotos) {
        (*jump)->left = map_get(&parser->at.body->labels, (*jump)->text);
        if (!(*jump)->left)
            parser_fail(parser, (*jump)->span, "there is no label '%s' in this function",
                        (*jump)->text);
        check_jump(parser, (*jump)->object, (*jump)->left);
    }
}

/* GNU's ({ ...; value; }), which macros use. */
Node *parse_statement_expression(Parser *parser)
{
    if (!parser->at.body)
        parser_fail(parser, here(parser), "statements belong inside a function");
    parser_advance(parser);
    Node *block = parse_block(parser);
    parser_expect(parser, ")");
    Node *last = block->list.count ? *array_last(&block->list) : NULL;
    if (!last || last->kind != NODE_EXPRESSION || last->left->type->kind == TYPE_VOID)
        return block;
    Node *value = node_value(parser, last->left);
    if (!type_is_plain(value->type))
        parser_unsupported(parser, value->span,
                           "a statement expression of such a type is not supported");
    block->list.count--;
    return node_comma(parser, block,
                      node_remember(parser, block, convert_implicitly(parser, value, value->type)));
}

/* The body of an if or a loop is a scope even without braces. */
Node *parse_substatement(Parser *parser)
{
    Node *block = block_open(parser);
    node_append(parser, block, parse_statement(parser));
    return block_close(parser, block);
}

/* What can be a declaration is one [stmt.ambig]. So is `Unknown x`, which gives the better
 * message. */
static bool at_declaration(Parser *parser)
{
    if (at(parser, "using") || at(parser, "static_assert") || at(parser, "namespace") ||
        at(parser, "template"))
        return true;
    return parser_at_type(parser) || parser_at_parenthesised_declarator(parser) ||
           (token_is_identifier(parser->at.token) && peek(parser)->kind == TOKEN_NAME &&
            !scope_find_first(parser, parser->at.token->text));
}

Node *parse_simple_statement(Parser *parser)
{
    if (at_declaration(parser))
        return parse_declaration(parser);
    if (take(parser, ";"))
        return NULL;
    Node *expression = node_discarded(parser, parse_expression(parser));
    if (expression->kind == NODE_ARITHMETIC && expression->op == OP_COMPARE &&
        expression->variant == COMPARE_EQ)
        parser_warn(parser, expression->span,
                    "this comparison has no effect; to assign, write '='");
    parser_expect(parser, ";");
    return node_full_expression(parser, expression);
}

/* condition = expression | type name "=" value. A declaration is added to `block`. */
static Node *parse_tested(Parser *parser, Node *block)
{
    if (!parser_at_type(parser))
        return parse_expression(parser);
    Specifiers specifiers = parse_specifiers(parser);
    Declarator declarator = {0};
    parse_declarator(parser, &specifiers, &declarator);
    if (!declarator.name.text || !specifiers.type)
        fail_expecting(parser, EXPECTED_NAME);
    parser_expect(parser, "=");
    Node *declaration = declare_local(parser, declarator.name.text, declarator.type,
                                      parse_assignment(parser), declarator.name.span);
    node_append(parser, block, declaration);
    return node_object(parser, declaration->object, declarator.name.span);
}

Node *parse_condition(Parser *parser, Node *block)
{
    Node *condition = parse_tested(parser, block);
    if (condition->kind == NODE_ASSIGN && !condition->is_parenthesised)
        parser_warn(parser, condition->span, "this assigns; to compare, write '=='");
    return convert_to_condition(parser, condition);
}

/* Moves past a statement that `if constexpr` discards. */
static void skip_statement(Parser *parser)
{
    parser_descend(parser);
    if (take(parser, "if") || take(parser, "for") || take(parser, "while") ||
        take(parser, "switch")) {
        bool is_if = token_is(parser->at.token - 1, "if");
        take(parser, "constexpr");
        parser->at.token = token_after_group(parser, parser->at.token);
        skip_statement(parser);
        if (is_if && take(parser, "else"))
            skip_statement(parser);
    } else if (take(parser, "try")) {
        skip_statement(parser);
        while (take(parser, "catch")) {
            parser->at.token = token_after_group(parser, parser->at.token);
            skip_statement(parser);
        }
    } else if (at(parser, "{")) {
        parser->at.token = token_after_group(parser, parser->at.token);
    } else {
        while (!at(parser, "") && !at(parser, "}") && !take(parser, ";"))
            parser->at.token = token_after_group(parser, parser->at.token);
    }
    parser_ascend(parser);
}

/* The branch that is not taken is not even parsed, since it may make no sense for these template
 * arguments [stmt.if]. */
static void parse_constexpr_branches(Parser *parser, Node *block, Node *condition)
{
    bool holds = require_constant(parser, condition, NEEDED_FOR_IF_CONSTEXPR)->bits;
    for (int branch = 0; branch == 0 || (branch == 1 && take(parser, "else")); branch++) {
        if (holds == !branch)
            node_append(parser, block, parse_substatement(parser));
        else
            skip_statement(parser);
    }
}

/* The first part of C++17's `if (int x = f(); x > 0)`. Without a ")" further on, it is
 * that which is missing. */
static void parse_leading_statement(Parser *parser, Node *block)
{
    if (parser_header_has(parser, ";", "{") &&
        (parser_at_type(parser) || parser_header_has(parser, ")", "{")))
        node_append(parser, block, parse_simple_statement(parser));
}

/* if = "if" ["constexpr"] "(" [simple-statement] condition ")" statement ["else" statement] */
static Node *parse_if(Parser *parser, Span span)
{
    Node *block = block_open(parser), *node = node_statement(parser, NODE_IF, span);
    bool is_constexpr = take(parser, "constexpr");
    parser_expect(parser, "(");
    parse_leading_statement(parser, block);
    node->condition = parse_condition(parser, block);
    parser_expect(parser, ")");
    if (is_constexpr) {
        parse_constexpr_branches(parser, block, node->condition);
        return block_close(parser, block);
    }
    warn_of_empty_body(parser, "if");
    node->left = parse_substatement(parser);
    if (take(parser, "else"))
        node->right = at(parser, "if") ? parse_statement(parser) : parse_substatement(parser);
    node_append(parser, block, node);
    block_close(parser, block);
    return block->list.count == 1 ? node : block;
}

/* switch = "switch" "(" [simple-statement] condition ")" statement */
static Node *parse_switch(Parser *parser, Span span)
{
    Node *block = block_open(parser), *node = node_statement(parser, NODE_SWITCH, span),
         *outer = parser->at.in_switch;
    parser_expect(parser, "(");
    parse_leading_statement(parser, block);
    Node *value = convert_to_operand(parser, parse_tested(parser, block));
    parser_expect(parser, ")");
    if (!type_is_integer(value->type) && value->type->kind != TYPE_ENUM)
        parser_fail(parser, value->span, "a switch needs an integer, not a '%s'",
                    spell(parser, value->type));
    node->condition = node_convert(parser, value, type_promoted(value->type));
    node->object = parser->at.live;
    parser->at.in_switch = node;
    node->left = parse_substatement(parser);
    parser->at.in_switch = outer;
    node_append(parser, block, node);
    return block_close(parser, block);
}

/* case = ("case" constant | "default") ":" */
static void parse_case(Parser *parser, Node *label)
{
    Node *owner = parser->at.in_switch;
    const Token *keyword = parser_advance(parser);
    if (!owner)
        parser_fail(parser, label->span, "'%s' belongs inside a switch", keyword->text);
    if (token_is(keyword, "case"))
        label->right = node_integer(parser, owner->condition->type,
                                    parse_integer_constant(parser, NEEDED_FOR_CASE), label->span);
    if (at(parser, "..."))
        parser_unsupported(parser, here(parser), "a range of cases is not supported");
    parser_count_search(parser, owner->list.count);
    array_each (other, &owner->list)
        if (label->right && (*other)->right ? label->right->bits == (*other)->right->bits
                                            : label->right == (*other)->right)
            parser_fail_noting(parser, label->span,
                               arena_message(parser->arena, "the switch has this case already"),
                               (*other)->span,
                               arena_message(parser->arena, "the first one is here"));
    check_jump(parser, owner->object, label);
    node_append(parser, owner, label);
}

static bool at_label(const Parser *parser)
{
    return at(parser, "case") || at(parser, "default") ||
           (token_is(peek(parser), ":") && token_is_identifier(parser->at.token));
}

/* labelled = (case | identifier ":") {case | identifier ":"} statement
 *
 * The labels are read in a loop, so that hundreds of cases in a row do not nest. */
static Node *parse_labelled(Parser *parser)
{
    Node *sequence = node_statement(parser, NODE_SEQUENCE, here(parser));
    while (at_label(parser)) {
        Node *label = node_statement(parser, NODE_LABEL, here(parser));
        label->object = parser->at.live;
        if (at(parser, "case") || at(parser, "default")) {
            parse_case(parser, label);
        } else {
            const char *name = parser_advance(parser)->text;
            if (map_get(&parser->at.body->labels, name))
                parser_fail(parser, label->span, "the label '%s' is defined twice", name);
            map_put(parser->arena, &parser->at.body->labels, name, label);
            parser->at.body->has_labels = true;
        }
        parser_expect(parser, ":");
        node_append(parser, sequence, label);
    }
    /* A label at the end of a block is forgiven, as in C++23. */
    if (!at(parser, "}"))
        node_append(parser, sequence, parse_statement(parser));
    return sequence;
}

/* The first return statement settles an `auto` result [dcl.spec.auto]. */
static void deduce_result(Parser *parser, Routine *routine, Node *value)
{
    struct Type type = *routine->type;
    type.target = value && value->type->kind != TYPE_VOID ? deduce_auto(parser, type.target, value)
                                                          : type_basic(TYPE_VOID);
    routine->type = type_new(parser->arena, type);
}

/* return = "return" [expression | braces] ";" */
static Node *parse_return(Parser *parser, Span span)
{
    Routine *routine = parser->at.routine;
    Node *node = node_statement(parser, NODE_RETURN, span);
    Node *value = at(parser, ";")   ? NULL
                  : at(parser, "{") ? parse_initialiser(parser)
                                    : parse_expression(parser);
    parser_expect(parser, ";");
    if (type_has_auto(routine->type->target))
        deduce_result(parser, routine, value);
    Type *result = routine->type->target;
    if (result->kind == TYPE_VOID && value && value->type->kind != TYPE_VOID)
        parser_fail(
            parser, value->span,
            routine->attributes.is_global
                ? "the kernel '%s' cannot return a value; write it through a pointer parameter"
                : "'%s' returns void, so it cannot return a value",
            routine->name);
    if (result->kind != TYPE_VOID && !value)
        parser_fail(parser, span, "'%s' must return a value of type '%s'", routine->name,
                    spell(parser, result));
    /* A local variable is about to die, so it may be moved from. */
    Object *local = value && value->kind == NODE_OBJECT && !value->object->is_static &&
                            result->kind == TYPE_RECORD &&
                            !(value->type->qualifiers & QUALIFIER_VOLATILE)
                        ? value->object
                        : NULL;
    Node *moved = local ? node_expiring(parser, value) : NULL;
    if (moved && can_be_made_from(parser, result, moved))
        value = moved;
    Body *body = parser->at.body;
    body->returned = !body->returns_value || body->returned == local ? local : NULL;
    node->left = result->kind == TYPE_VOID ? value : convert_implicitly(parser, value, result);
    body->returns_value = true;
    return node;
}

/* jump = ("break" | "continue" | "goto" identifier) ";" */
static Node *parse_jump(Parser *parser, NodeKind kind, Span span)
{
    Node *node = node_statement(parser, kind, span);
    if (kind == NODE_GOTO) {
        node->text = parser_expect_identifier(parser)->text;
        node->object = parser->at.live;
        arena_push(parser->arena, &parser->at.body->gotos, node);
    } else if (!parser->at.in_loop && (kind == NODE_CONTINUE || !parser->at.in_switch)) {
        parser_fail(parser, span,
                    parser->at.routine->attributes.is_global
                        ? "'%s' belongs inside a loop; to end this thread, use 'return'"
                        : "'%s' belongs inside a loop",
                    parser->at.token[-1].text);
    }
    parser_expect(parser, ";");
    return node;
}

static Node *parse_by_first_token(Parser *parser)
{
    Span span = here(parser);
    if (at(parser, "{"))
        return parse_block(parser);
    if (parser->at.token->kind == TOKEN_UNROLL)
        return parse_unrolled(parser);
    if (take(parser, "if"))
        return parse_if(parser, span);
    if (take(parser, "switch"))
        return parse_switch(parser, span);
    if (at(parser, "try"))
        return parse_try_block(parser, parse_block, false);
    if (at(parser, "catch"))
        parser_fail(parser, span, "this 'catch' has no 'try' block before it");
    if (take(parser, "return"))
        return parse_return(parser, span);
    if (take(parser, "break"))
        return parse_jump(parser, NODE_BREAK, span);
    if (take(parser, "continue"))
        return parse_jump(parser, NODE_CONTINUE, span);
    if (take(parser, "goto"))
        return parse_jump(parser, NODE_GOTO, span);
    if (at(parser, "else"))
        parser_fail(parser, span,
                    "this 'else' has no 'if'; look for a stray ';' or missing { } above");
    if (at_label(parser))
        return parse_labelled(parser);
    if (at(parser, "[") && token_is(peek(parser), "[")) {
        parse_attributes(parser, &(Attributes){0});
        return parse_statement(parser);
    }
    Node *loop = parse_loop(parser, UNROLL_UNSPECIFIED);
    return loop ? loop : parse_simple_statement(parser);
}

/* NULL for one that does nothing. */
static Node *parse_statement(Parser *parser)
{
    parser_descend(parser);
    Node *statement = parse_by_first_token(parser);
    parser_ascend(parser);
    return statement;
}
