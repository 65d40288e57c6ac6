/* A lambda is a class whose members are its captures and whose operator() is its body.
 *
 * The captures are found by looking for local names among the body's tokens, before it is parsed,
 * since the body of a lambda with `auto` parameters is not parsed until it is called. */
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/initialiser.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/templates/templates.h"

typedef struct Closure {
    Record *record;
    Scope *captures; /* Where the body finds them. */
    Node *value;
} Closure;

/* Adds a member to the closure, and its first value to the closure's initialiser. */
static Entity capture(Parser *parser, Closure *closure, const Token *name, Node *value, Type *type)
{
    type_require_complete(parser, type, name->span);
    Member *member = record_add_member(
        parser, closure->record, (Member){.name = name->text, .span = name->span, .type = type},
        type_alignment(type));
    aggregate_add(parser, closure->value, member->offset, member,
                  initialise_as_copy(parser, type, value));
    return (Entity){.kind = ENTITY_CAPTURE,
                    .name = name->text,
                    .span = name->span,
                    .type = closure->record->type,
                    .member = member};
}

/* A copy of a const object stays const where `keeps_const`. */
static Type *captured_type(Parser *parser, Type *type, bool by_reference, bool keeps_const)
{
    if (by_reference)
        return type_reference(parser->arena, type, TYPE_REFERENCE);
    bool stays = type->kind == TYPE_ARRAY || (keeps_const && type->kind == TYPE_RECORD);
    return stays ? type : type_decayed(parser->arena, type);
}

static Entity capture_entity(Parser *parser, Closure *closure, const Token *name, Entity *entity,
                             bool by_reference)
{
    if (entity->kind != ENTITY_PACK) {
        Node *value = build_entity(parser, entity, name->span);
        /* `this` is a value, so it is copied even by [&]. */
        by_reference &= value->category != CATEGORY_VALUE && !token_is(name, "this");
        Entity captured = capture(parser, closure, name, value,
                                  captured_type(parser, value->type, by_reference, true));
        captured.member->captured_type = declared_type(parser, value);
        captured.member->constant = by_reference ? place_constant(value) : NULL;
        return captured;
    }
    Entity pack = {.kind = ENTITY_PACK, .name = name->text, .span = name->span};
    array_each (element, &entity->elements) {
        Entity captured = capture_entity(parser, closure, name, *element, by_reference);
        arena_push(parser->arena, &pack.elements,
                   arena_copy(parser->arena, &captured, sizeof captured));
    }
    return pack;
}

static void capture_named(Parser *parser, Closure *closure, const Token *name, bool by_reference)
{
    Entity *entity = scope_find_first(parser, name->text);
    if (!entity)
        name_fail_undeclared(parser, &(QualifiedName){.text = name->text, .span = name->span});
    scope_declare(parser, closure->captures,
                  capture_entity(parser, closure, name, entity, by_reference));
}

/* capture = ["&"] identifier ["=" value | "(" value ")" | "{" value "}"] | "this" */
static void parse_capture(Parser *parser, Closure *closure)
{
    if (at(parser, "*"))
        parser_unsupported(parser, here(parser), "capturing *this is not supported");
    bool by_reference = take(parser, "&");
    const Token *name =
        at(parser, "this") ? parser_advance(parser) : parser_expect_identifier(parser);
    if (!at(parser, "=") && !at(parser, "(") && !at(parser, "{")) {
        capture_named(parser, closure, name, by_reference);
        take(parser, "...");
        return;
    }
    Node *value = parse_single_initialiser(parser);
    if (!by_reference || value->category == CATEGORY_VALUE)
        value = node_value(parser, value);
    Type *type = captured_type(parser, value->type,
                               by_reference && value->category != CATEGORY_VALUE, false);
    scope_declare(parser, closure->captures, capture(parser, closure, name, value, type));
}

/* A static variable can be used as it is [expr.prim.lambda.capture]. So can a constant, but [&]
 * must give its very address to whatever asks for one. */
static bool needs_capture(const Parser *parser, const Entity *entity, bool by_reference)
{
    if (entity->kind == ENTITY_PACK)
        return entity->elements.count &&
               needs_capture(parser, entity->elements.items[0], by_reference);
    if (entity->kind == ENTITY_CAPTURE)
        return by_reference || !entity->member->constant;
    return entity->kind == ENTITY_OBJECT && !entity->object->is_static &&
           (!entity->object->constant ||
            (by_reference && entity->object->owner == parser->at.routine));
}

/* True for the `x` of `float x`: the body declares its own. */
static bool is_being_declared(const Token *token)
{
    const Keyword *before = keyword_of(token - 1);
    return before ? before->kind == KEYWORD_TYPE : token[-1].kind == TOKEN_NAME;
}

static bool is_parameter(const Token *name, const Token *start, const Token *body)
{
    for (const Token *token = start; token < body && !token_is(token, "->"); token++)
        if (token_is(token, name->text))
            return true;
    return false;
}

/* For [=] and [&]. Naming a member of the enclosing class captures `this`. */
static void capture_mentioned(Parser *parser, Closure *closure, const Token *body,
                              bool by_reference)
{
    const Token *end = token_after_group(parser, body);
    for (const Token *token = body; token < end; token++) {
        if (token->kind != TOKEN_NAME || token_is(token - 1, ".") || token_is(token - 1, "->") ||
            is_being_declared(token) || is_parameter(token, parser->at.token, body))
            continue;
        const Entity *entity = scope_find_first(parser, token->text);
        Token name = *token;
        if (entity && entity->owner &&
            (entity->kind == ENTITY_MEMBER || entity_is_function(entity))) {
            name.text = "this";
            entity = scope_find_first(parser, "this");
        }
        if (entity && needs_capture(parser, entity, by_reference) &&
            !scope_own(closure->captures, name.text))
            capture_named(parser, closure, &name, by_reference);
    }
}

/* In `(f([] { return T(); }), ...)`, each lambda keeps its own member of the pack. One with a "..."
 * of its own needs the packs whole. */
static void keep_pack_members(Parser *parser, const Closure *closure, const Token *body)
{
    const Token *end = token_after_group(parser, body);
    for (const Token *token = parser->at.token; token < end; token++)
        if (token_is(token, "..."))
            return;
    for (const Token *token = parser->at.token; token < end; token++) {
        if (token->kind != TOKEN_NAME || scope_own(closure->captures, token->text) ||
            !scope_has_template_parameter(parser->at.scope, token->text))
            continue;
        const Entity *member = scope_find_first(parser, token->text);
        if (member->kind == ENTITY_TYPE || member->kind == ENTITY_VALUE)
            scope_add(parser, closure->captures, *member);
    }
}

/* signature = attributes [function-suffix] */
Routine *parse_lambda_signature(Parser *parser, Record *closure)
{
    Specifiers specifiers = {.type = type_basic(TYPE_AUTO)};
    Declarator declarator = {.name = {.text = "operator()", .span = closure->span},
                             .scope = parser->at.scope};
    parse_attributes(parser, &declarator.attributes);
    parser->at.auto_count = 1;
    declarator.type =
        at(parser, "(") ? parse_function_suffix(parser, specifiers.type, &declarator)
                        : type_new(parser->arena,
                                   (struct Type){.kind = TYPE_FUNCTION, .target = specifiers.type});
    parser->at.auto_count = 0;
    Routine *routine = routine_new(parser, &specifiers, &declarator);
    if (!declarator.attributes.is_device && !declarator.attributes.is_host)
        routine->sides = ON_BOTH;
    routine->name = routine->full_name = "lambda";
    routine->owner = closure;
    routine->has_this = routine->is_lambda = routine->is_constexpr = true;
    routine->this_qualifiers = declarator.is_mutable ? 0 : QUALIFIER_CONST;
    if (!at(parser, "{"))
        fail_expecting(parser, EXPECTED_LAMBDA_BODY);
    routine_take_body(parser, routine);
    return routine;
}

/* The operator() of a generic lambda is a template, with a parameter for each `auto`. NULL for
 * any other lambda. */
static Template *generic_template(Parser *parser, const Closure *closure, const Token *body)
{
    Template *template = arena_new(parser->arena, Template);
    *template = (Template){.kind = TEMPLATE_FUNCTION,
                           .name = "lambda",
                           .span = closure->record->span,
                           .source = {.token = parser->at.token, .scope = closure->captures},
                           .definition = template,
                           .closure = closure->record};
    for (const Token *token = parser->at.token; token < body && !token_is(token, "->"); token++) {
        if (token_is(token, "...") && template->parameters.count)
            parser_unsupported(parser, token->span, "a pack of auto parameters is not supported");
        if (token_is(token, "auto"))
            arena_push(parser->arena, &template->parameters,
                       (TemplateParameter){.name = arena_format(parser->arena, "auto %d",
                                                                template->parameters.count + 1)});
    }
    return template->parameters.count ? template : NULL;
}

/* Without captures it also gets a twin that takes no object, for the conversion to a function
 * pointer. */
static void declare_call_operator(Parser *parser, const Closure *closure, const Token *body)
{
    Record *record = closure->record;
    Context outer = parser->at;
    Entity entity = {.kind = ENTITY_ROUTINE,
                     .name = "operator()",
                     .span = record->span,
                     .template = generic_template(parser, closure, body)};
    if (entity.template) {
        entity.kind = ENTITY_TEMPLATE;
        parser->at.scope = template_placeholders(parser, entity.template, closure->captures);
        parser->at.in_pattern = true;
        entity.template->pattern = parse_lambda_signature(parser, record);
    } else {
        parser->at.scope = closure->captures;
        entity.routine = parse_lambda_signature(parser, record);
        entity.routine->needed_at = record->span;
        if (!record->members.count) {
            record->as_function = arena_copy(parser->arena, entity.routine, sizeof(Routine));
            record->as_function->has_this = false;
        }
    }
    scope_add(parser, record->scope, entity);
    outer.token = parser->at.token;
    parser->at = outer;
    /* Now, before the enclosing block declares names that the body should not see. */
    if (entity.routine)
        routine_define(parser, entity.routine);
}

/* lambda = "[" [("=" | "&") ","] captures "]" signature block */
Node *parse_lambda(Parser *parser)
{
    Span span = parser_advance(parser)->span;
    const char *name = arena_format(parser->arena, "lambda at %d:%d", span.line, span.column);
    Closure closure = {.record = record_new(parser, name, parser->at.scope, span),
                       .captures = scope_new(parser, SCOPE_BLOCK, parser->at.scope)};
    /* Each instance has a lambda at the same place, and their names must differ. */
    if (parser->at.template_depth)
        closure.record->full_name =
            arena_format(parser->arena, "%s%s", parser->at.scope->prefix, name);
    closure.value = node_new(parser, NODE_AGGREGATE, closure.record->type, span);
    const Token *implied = NULL;
    if (at(parser, "=") || (at(parser, "&") && peek(parser)->kind != TOKEN_NAME)) {
        implied = parser_advance(parser);
        take(parser, ",");
    }
    while (!take(parser, "]")) {
        parse_capture(parser, &closure);
        if (!at(parser, "]"))
            parser_expect(parser, ",");
    }
    const Token *body = parser->at.token;
    while (body->kind != TOKEN_END && !token_is(body, "{") && !token_is(body, ";"))
        body = token_after_group(parser, body);
    if (implied)
        capture_mentioned(parser, &closure, body, token_is(implied, "&"));
    if (parser->at.pack_index != NONE)
        keep_pack_members(parser, &closure, body);
    record_finish(parser, closure.record);
    declare_call_operator(parser, &closure, body);
    return closure.value;
}
