/* Names with their qualifiers and template arguments. */
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/templates/templates.h"

bool parser_at_name(const Parser *parser)
{
    return token_is_identifier(parser->at.token) || at(parser, "::") || at(parser, "operator");
}

/* operator-name = "operator" (symbol | "(" ")" | "[" "]" | type) */
static void parse_operator_name(Parser *parser, QualifiedName *name)
{
    if (at(parser, "new") || at(parser, "delete")) {
        const char *word = parser_advance(parser)->text;
        bool is_array = take(parser, "[") && take(parser, "]");
        name->text = arena_format(parser->arena, "operator %s%s", word, is_array ? "[]" : "");
        /* It would be called without being named, so passing over its declaration will not do.
         * Our headers declare no std::align_val_t, so only the spelling gives it away. */
        const Token *end = token_after_group(parser, parser->at.token);
        for (const Token *token = parser->at.token; token < end; token++)
            if (token_is(token, "align_val_t") &&
                (token_is(token - 2, "std") || !scope_find_first(parser, token->text)))
                parser_limit(parser, token->span, "an %s that takes an alignment is not supported",
                             name->text);
        return;
    }
    if (take(parser, "\"\"")) {
        name->text =
            arena_format(parser->arena, "operator\"\"%s", parser_expect_identifier(parser)->text);
        return;
    }
    if (parser->at.token->kind != TOKEN_PUNCTUATION) {
        Type *type = parse_specifiers(parser).type;
        if (!type)
            fail_expecting(parser, EXPECTED_OPERATOR);
        name->conversion = parse_pointers(parser, type);
        if (token_is(peek(parser), "::") && token_is(peek(parser) + 1, "*"))
            parser_unsupported(parser, here(parser), "pointers to members are not supported");
        name->text = CONVERSION_NAME;
        return;
    }
    const char *symbol = parser_advance(parser)->text;
    const char *closer = symbol[0] == '(' ? ")" : symbol[0] == '[' ? "]" : "";
    if (*closer)
        parser_expect(parser, closer);
    name->text = arena_format(parser->arena, "operator%s%s", symbol, closer);
}

/* Inside a class template its bare name means the instance, but it still takes arguments: the
 * injected-class-name [temp.local]. */
static Template *template_named(const QualifiedName *name)
{
    array_each (entity, &name->found) {
        if ((*entity)->kind == ENTITY_TEMPLATE)
            return (*entity)->template;
        if ((*entity)->is_tag && (*entity)->type->record->template)
            return (*entity)->type->record->template;
    }
    return NULL;
}

/* Before "::", a variable does not hide a class or a namespace [basic.lookup.qual]. */
static void look_past_variable(Parser *parser, QualifiedName *name)
{
    for (Scope *scope = parser->at.scope; scope; scope = scope->parent)
        for (Entity *entity = scope_own(scope, name->text); entity; entity = entity->next)
            if (entity->kind == ENTITY_TYPE || entity->kind == ENTITY_NAMESPACE) {
                name->found = (Entities){0};
                arena_push(parser->arena, &name->found, entity);
                return;
            }
}

/* Lookup cannot wait until the name is whole: a "<" opens template arguments only if what stands
 * before it is a template [temp.names]. */
static void resolve_part(Parser *parser, QualifiedName *name, Scope *object)
{
    Scope *inside = name->qualifier ? name->qualifier : object;
    name->found =
        inside ? scope_find_qualified(parser, inside, name->text) : scope_find(parser, name->text);
    if (!name->found.count && !name->qualifier && at(parser, "::"))
        name->found = scope_find(parser, name->text);
    if (!name->found.count)
        return;
    EntityKind kind = name->found.items[0]->kind;
    if ((kind == ENTITY_OBJECT || kind == ENTITY_MEMBER) && !name->qualifier && at(parser, "::"))
        look_past_variable(parser, name);
    const Entity *entity = name->found.items[0];
    if (entity->unsupported && (at(parser, "::") || at(parser, "<")))
        entity_check_use(parser, entity, name->span);
    if (entity->kind == ENTITY_TYPE)
        name->type = entity->type;
    Template *template = at(parser, "<") ? template_named(name) : NULL;
    if (!template)
        return;
    name->has_arguments = true;
    name->arguments = parse_template_arguments(parser);
    if (template->kind == TEMPLATE_CLASS || template->kind == TEMPLATE_ALIAS)
        name->type = instantiate_type(parser, template, &name->arguments, name->span);
}

/* What follows a dependent qualifier cannot be looked up yet. */
static void skip_dependent_parts(Parser *parser, QualifiedName *name)
{
    while (take(parser, "::")) {
        take(parser, "template");
        parser_expect_identifier(parser);
        if (at(parser, "<"))
            parse_template_arguments(parser);
    }
    name->type = type_basic(TYPE_DEPENDENT);
}

static Scope *scope_named(Parser *parser, const QualifiedName *name)
{
    if (!name->found.count)
        name_fail_undeclared(parser, name);
    if (name->found.items[0]->kind == ENTITY_NAMESPACE)
        return name->found.items[0]->scope;
    if (!name->type || !name->type->record)
        parser_fail(parser, name->span,
                    "'%s' is not a class or a namespace, so '::' cannot follow it", name->text);
    if (name->type->record->state != RECORD_BEING_DEFINED)
        type_require_complete(parser, name->type, name->span);
    return name->type->record->scope;
}

/* name = ["::"] {part "::"} (part | "~" identifier | operator-name)
 * part = ["template"] identifier [template-arguments] */
static QualifiedName parse_parts(Parser *parser, Scope *object)
{
    Span start = here(parser);
    Scope *qualifier = take(parser, "::") ? parser->global : NULL;
    for (;;) {
        if (qualifier || object)
            take(parser, "template");
        QualifiedName name = {.span = here(parser), .qualifier = qualifier};
        name.is_destructor = take(parser, "~");
        if (take(parser, "operator"))
            parse_operator_name(parser, &name);
        else
            name.text = parser_expect_identifier(parser)->text;
        resolve_part(parser, &name, object);
        name.is_applied = at(parser, "(") || at(parser, "<") || at(parser, "::") ||
                          parser->at.token->kind == TOKEN_NAME;
        if (at(parser, "::") && token_is(peek(parser), "*"))
            parser_unsupported(parser, start, "pointers to members are not supported");
        if (at(parser, "::") && name.type && name.type->is_dependent)
            skip_dependent_parts(parser, &name);
        if (!at(parser, "::")) {
            name.span = parser_span_from(parser, start);
            return name;
        }
        qualifier = scope_named(parser, &name);
        parser_advance(parser);
    }
}

/* A name of one token is cheap to read again, and is not kept. */
QualifiedName parse_name(Parser *parser, Scope *object)
{
    const Context before = parser->at, *cached = &parser->last_name.before;
    if (!object && cached->token == before.token && cached->scope == before.scope &&
        cached->pack_index == before.pack_index && cached->unevaluated == before.unevaluated) {
        parser->at.token = parser->last_name.after.token;
        parser->at.split = parser->last_name.after.split;
        return parser->last_name.name;
    }
    QualifiedName name = parse_parts(parser, object);
    if (!object && parser->at.token > before.token + 1) {
        parser->last_name.before = before;
        parser->last_name.after = parser->at;
        parser->last_name.name = name;
    }
    return name;
}
