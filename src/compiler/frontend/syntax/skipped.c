/* Error recovery for declarations that are unsupported; skipped.h has the rules.
 *
 * The parser gave up part of the way through, so these functions look at tokens. Each follows
 * one small piece of the grammar, which stands above it. */
#include "compiler/frontend/syntax/skipped.h"

#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/keywords.h"

/* The parenthesis of `(*name)` or `(Class::*name)`. */
static bool opens_declarator(const Token *token)
{
    return token_is(token, "(") &&
           (token_is(token + 1, "*") ||
            (token[1].kind == TOKEN_NAME && token_is(token + 2, "::") && token_is(token + 3, "*")));
}

/* Any name outside brackets may be one that is declared. Noting too many does no harm: the note is
 * read only when lookup finds nothing, and then there is a failure anyway. */
static void note_names(Parser *parser, const Token *start, const Token *end, const Failure *failure)
{
    Map *names = &parser->skipped.names;
    for (const Token *token = start; token < end;
         token = opens_declarator(token) ? token + 1 : token_after_group(parser, token))
        if (token->kind == TOKEN_NAME && !map_get(names, token->text))
            map_put(parser->arena, names, token->text, (void *)failure);
}

/* template-head = "template" "<" [template-head] parameter {"," [template-head] parameter} ">"
 *
 * True if it has an inner head, which makes a template template parameter [temp.param]. */
static bool skip_template_head(Parser *parser)
{
    if (!take(parser, "template") || !take(parser, "<"))
        return false;
    bool takes_template = false;
    parser_descend(parser);
    do {
        takes_template |= at(parser, "template");
        skip_template_head(parser);
        parser_skip_element(parser, true);
    } while (take(parser, ","));
    parser_ascend(parser);
    if (parser_at_closing_angle(parser))
        parser_close_angle(parser);
    return takes_template;
}

/* ("struct" | "class") attributes NAME ... | specifiers (NAME | "operator" symbol) "(" ...
 *
 * NULL for any other declaration. */
static const char *class_or_function_name(Parser *parser, const Token *token, const Token *end)
{
    bool is_class = token_is(token, "struct") || token_is(token, "class");
    for (; token < end; token = token_after_group(parser, token)) {
        if (token_is(token, "operator"))
            return arena_format(parser->arena, "operator%s", token[1].text);
        if (token_is_identifier(token) && (is_class || token_is(token + 1, "(")))
            return token->text;
    }
    return NULL;
}

/* ["static" | "const"] ("struct" | "class") ... "{" ... "}" NAME
 *
 * A variable for the GPU starts with __device__ or the like, and runs nothing before main. */
static bool defines_class_and_variable(Parser *parser, const Token *token, const Token *end)
{
    token += token_is(token, "static") || token_is(token, "const");
    if (!token_is(token, "struct") && !token_is(token, "class"))
        return false;
    while (token < end && !token_is(token, "{"))
        token++;
    const Token *after = token < end ? token_after_group(parser, token) : end;
    return after < end && token_is_identifier(after);
}

void skip_unsupported_declaration(Parser *parser)
{
    Skipped *skipped = &parser->skipped;
    const Failure *failure = parser->failure;
    assert(failure->is_unsupported);
    const Context start = parser->at;
    bool takes_template = skip_template_head(parser);
    const Token *after_head = parser->at.token;
    parser->at = start;
    parser_skip_declaration(parser);
    const Token *end = parser->at.token;
    if (end == start.token) /* The caller would meet the same failure for ever. */
        parser_raise(parser, failure);

    note_names(parser, start.token, end, failure);
    const char *overload = takes_template ? class_or_function_name(parser, after_head, end) : NULL;
    if (overload)
        map_put(parser->arena, &skipped->overloads, overload, (void *)failure);
    if (token_is(start.token, "using") && token_is(start.token + 1, "namespace"))
        skipped->using_directive = failure;
    if (!skipped->start && defines_class_and_variable(parser, start.token, end))
        skipped->start = failure;
    if (!parser->unit->skipped)
        parser->unit->skipped = failure;
}

/* True if starting the variable, whose initialiser is next, could run any of the user's code. */
static bool may_run_users_code(Parser *parser, const Object *object)
{
    const Context start = parser->at;
    parser_skip_declaration(parser);
    const Token *end = parser->at.token;
    parser->at = start;
    for (const Token *token = start.token; token < end; token++) {
        const Entity *entity =
            token->kind == TOKEN_NAME ? scope_find_first(parser, token->text) : NULL;
        if (entity && entity->declared_at && (token_is(token + 1, "(") || token_is(token + 1, "<")))
            return true;
    }
    return type_is_users_class(object->type);
}

void skipped_note_variable(Parser *parser, const Object *object)
{
    if (object->failure->is_unsupported && !object->owner && object->space == SPACE_GENERIC &&
        !parser->skipped.start && !parser->at.template_depth && may_run_users_code(parser, object))
        parser->skipped.start = object->failure;
}

static void raise_if_any(Parser *parser, const Failure *failure)
{
    if (failure)
        parser_raise(parser, failure);
}

void skipped_check_name(Parser *parser, const char *name)
{
    raise_if_any(parser, map_get(&parser->skipped.names, name));
}

void skipped_check_using_directive(Parser *parser)
{
    raise_if_any(parser, parser->skipped.using_directive);
}

/* A template template parameter can be deduced only from an instance of a class template. */
void skipped_check_overloads(Parser *parser, const char *name, Type *argument)
{
    while (argument->target && !argument->record)
        argument = argument->target;
    if (argument->record && argument->record->template)
        raise_if_any(parser, map_get(&parser->skipped.overloads, name));
}

void skipped_check_start(Parser *parser)
{
    raise_if_any(parser, parser->skipped.start);
}
