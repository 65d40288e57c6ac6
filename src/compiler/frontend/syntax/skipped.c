/* Error recovery for declarations that are unsupported; skipped.h has the rules.
 *
 * The parser gave up part of the way through, so these functions look at tokens. Each follows
 * one small piece of the grammar, which stands above it. */
#include "compiler/frontend/syntax/skipped.h"

#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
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

/* A function or a class that was skipped, and that could not even be declared in outline. */
typedef struct SkippedOverload {
    const Failure *failure;
    bool takes_template;
    /* The failure is in a parameter's type, so no argument can have that type. */
    bool has_strange_parameter;
    const struct SkippedOverload *next;
} SkippedOverload;

typedef struct SkippedOutline {
    const Failure *failure;
    const Token *name;
    const char *text;
    const Token *parameters; /* The "(" of a function; NULL for a class. */
} SkippedOutline;

/* ("struct" | "class") attributes NAME ... | specifiers (NAME | "operator" symbol) "(" ...
 *
 * The name is NULL for any other declaration. */
static SkippedOutline find_outline(Parser *parser, const Token *token, const Token *end)
{
    if (token_is(token, "typedef") || token_is(token, "using"))
        return (SkippedOutline){0};
    bool is_class = token_is(token, "struct") || token_is(token, "class");
    for (; token < end && !token_is(token, "="); token = token_after_group(parser, token)) {
        if (token_is(token, "operator"))
            return (SkippedOutline){.name = token,
                                    .text =
                                        arena_format(parser->arena, "operator%s", token[1].text),
                                    .parameters = token_is(token + 2, "(") ? token + 2 : NULL};
        if (token_is_identifier(token) && (is_class || token_is(token + 1, "(")))
            return (SkippedOutline){
                .name = token, .text = token->text, .parameters = is_class ? NULL : token + 1};
    }
    return (SkippedOutline){0};
}

/* With its parameters known, the function takes part in overload resolution like any other, and is
 * refused only if it wins. */
static void declare_outline(Parser *parser, void *data)
{
    const SkippedOutline *outline = data;
    const Context start = parser->at;
    Scope *scope = parser->at.scope;
    Specifiers specifiers = {.type = type_basic(TYPE_VOID)};
    Declarator declarator = {.name = {.text = outline->text, .span = outline->name->span},
                             .scope = scope};
    parser->at.token = outline->parameters;
    declarator.type = parse_parameter_list(parser, specifiers.type, &declarator);
    parser->at = start;
    Routine *routine = routine_new(parser, &specifiers, &declarator);
    routine->failure = outline->failure;
    for (Entity *old = scope_own(scope, routine->name); old; old = old->next)
        if (old->routine && !span_is_system(old->span) &&
            routine_same_signature(old->routine, routine)) {
            old->skipped = outline->failure;
            return;
        }
    scope_declare(parser, scope,
                  (Entity){.kind = ENTITY_ROUTINE,
                           .name = routine->name,
                           .span = routine->span,
                           .routine = routine,
                           .skipped = outline->failure});
}

/* True if the failure is at one of the tokens in the brackets that open here. */
static bool fails_inside(Parser *parser, const Failure *failure, const Token *opening)
{
    const Token *end = token_after_group(parser, opening);
    for (const Token *token = opening; token < end; token++)
        if (token->span.source == failure->span.source && token->span.line == failure->span.line &&
            token->span.column == failure->span.column)
            return true;
    return false;
}

static void note_overload(Parser *parser, SkippedOutline outline, bool is_template,
                          bool takes_template)
{
    bool is_plain_function =
        outline.parameters && !is_template && !words_include(":: ~", outline.name[-1].text);
    if (is_plain_function && parser_try(parser, declare_outline, &outline))
        return;
    if (!outline.parameters && !takes_template)
        return;
    Map *overloads = &parser->skipped.overloads;
    SkippedOverload overload = {
        .failure = outline.failure,
        .takes_template = takes_template,
        .has_strange_parameter =
            is_plain_function ||
            (outline.parameters && fails_inside(parser, outline.failure, outline.parameters)),
        .next = map_get(overloads, outline.text),
    };
    map_put(parser->arena, overloads, outline.text,
            arena_copy(parser->arena, &overload, sizeof overload));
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
    SkippedOutline outline = find_outline(parser, after_head, end);
    outline.failure = failure;
    if (outline.name)
        note_overload(parser, outline, after_head != start.token, takes_template);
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
static bool is_instance(Type *type)
{
    while (type->target && !type->record)
        type = type->target;
    return type->record && type->record->template;
}

static bool may_fit_better(const SkippedOverload *overload, const OverloadCall *call,
                           const Routine *chosen)
{
    bool is_exact = !chosen->template, has_instance = false, has_number = false;
    bool has_user_conversion = false;
    array_each (argument, &call->arguments) {
        has_instance |= is_instance((*argument)->type);
        has_number |= type_is_arithmetic((*argument)->type);
    }
    for (int i = 0; i <= call->arguments.count; i++) {
        is_exact &= call->sequences[i].rank == RANK_EXACT;
        has_user_conversion |= call->sequences[i].rank >= RANK_USER;
    }
    if (overload->takes_template)
        return has_instance && !span_is_system(chosen->span);
    /* A number reaches a `long double` more easily than it reaches a class or a `...`. */
    if (overload->has_strange_parameter)
        return has_number && has_user_conversion;
    return !is_exact;
}

void skipped_check_call(Parser *parser, const OverloadCall *call, const Routine *chosen)
{
    /* Our headers' own calls are not meant for the user's functions. */
    if (span_is_system(call->span) && span_is_system(chosen->span))
        return;
    for (const SkippedOverload *overload = map_get(&parser->skipped.overloads, chosen->name);
         overload; overload = overload->next)
        if (may_fit_better(overload, call, chosen))
            parser_raise(parser, overload->failure);
}

void skipped_check_instance(Parser *parser, const Record *record)
{
    for (const SkippedOverload *overload = map_get(&parser->skipped.overloads, record->name);
         overload; overload = overload->next)
        array_each (argument, &record->arguments)
            if (overload->takes_template && is_instance(*argument))
                parser_raise(parser, overload->failure);
}

void skipped_check_start(Parser *parser)
{
    raise_if_any(parser, parser->skipped.start);
}
