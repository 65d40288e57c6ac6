/* Names with their qualifiers and template arguments, and what to say of one that is unknown. */
#include "compiler/parser/parser.h"

bool parser_at_name(const Parser *parser)
{
    return token_is_identifier(parser, parser->at.token) || at(parser, "::") ||
           at(parser, "operator");
}

/* operator-name = "operator" (symbol | "(" ")" | "[" "]" | type) */
static void parse_operator_name(Parser *parser, Name *name)
{
    if (at(parser, "new") || at(parser, "delete")) {
        const char *word = parser_advance(parser)->text;
        bool is_array = take(parser, "[") && take(parser, "]");
        name->text = arena_format(parser->arena, "operator %s%s", word, is_array ? "[]" : "");
        return;
    }
    if (parser->at.token->kind == TOKEN_STRING)
        parser_unsupported(parser, here(parser), "user-defined literals are");
    if (parser->at.token->kind != TOKEN_PUNCTUATION) {
        Type *type = parse_specifiers(parser).type;
        if (!type)
            parser_expected(parser, "an operator");
        name->conversion = parse_pointers(parser, type);
        name->text = CONVERSION_NAME;
        return;
    }
    const char *symbol = parser_advance(parser)->text;
    const char *closer = symbol[0] == '(' ? ")" : symbol[0] == '[' ? "]" : "";
    if (*closer)
        parser_expect(parser, closer);
    name->text = arena_format(parser->arena, "operator%s%s", symbol, closer);
}

/* Inside a class template its bare name means the instance, but it still takes arguments. */
static Template *template_named(const Name *name)
{
    array_each (entity, &name->found) {
        if ((*entity)->kind == ENTITY_TEMPLATE)
            return (*entity)->template;
        if ((*entity)->is_tag && (*entity)->type->record->template)
            return (*entity)->type->record->template;
    }
    return NULL;
}

static void resolve_part(Parser *parser, Name *name, Scope *object)
{
    Scope *inside = name->qualifier ? name->qualifier : object;
    name->found =
        inside ? scope_find_inside(parser, inside, name->text) : scope_find(parser, name->text);
    if (!name->found.count && !name->qualifier && at(parser, "::"))
        name->found = scope_find(parser, name->text);
    if (!name->found.count)
        return;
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
static void skip_dependent_parts(Parser *parser, Name *name)
{
    while (take(parser, "::")) {
        take(parser, "template");
        parser_expect_identifier(parser);
        if (at(parser, "<"))
            parse_template_arguments(parser);
    }
    name->type = type_basic(TYPE_DEPENDENT);
}

static Scope *scope_named(Parser *parser, const Name *name)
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
static Name parse_parts(Parser *parser, Scope *object)
{
    Span start = here(parser);
    Scope *qualifier = take(parser, "::") ? parser->global : NULL;
    for (;;) {
        if (qualifier || object)
            take(parser, "template");
        Name name = {.span = here(parser), .qualifier = qualifier};
        if (at(parser, "*") && qualifier)
            parser_unsupported(parser, start, "pointers to members are");
        name.is_destructor = take(parser, "~");
        if (take(parser, "operator"))
            parse_operator_name(parser, &name);
        else
            name.text = parser_expect_identifier(parser)->text;
        resolve_part(parser, &name, object);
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

Name parse_name(Parser *parser, Scope *object)
{
    const Context before = parser->at, *cached = &parser->last_name.before;
    if (!object && cached->token == before.token && cached->scope == before.scope &&
        cached->pack_index == before.pack_index && cached->unevaluated == before.unevaluated) {
        parser->at.token = parser->last_name.after.token;
        parser->at.split = parser->last_name.after.split;
        return parser->last_name.name;
    }
    Name name = parse_parts(parser, object);
    if (!object && parser->at.token > before.token + 1) {
        parser->last_name.before = before;
        parser->last_name.after = parser->at;
        parser->last_name.name = name;
    }
    return name;
}

static void offer_names(Suggestion *suggestion, const Scope *scope)
{
    array_each (entity, &scope->entities)
        if ((*entity)->name[0] != '(')
            suggestion_offer(suggestion, (*entity)->name);
    if (scope->kind == SCOPE_CLASS && scope->record->base)
        offer_names(suggestion, scope->record->base->record->scope);
}

static const char *similar_name(Parser *parser, const Name *name)
{
    static const char *const keywords[] = {
        "__global__", "__device__", "__shared__", "__constant__", "__host__", "return", "float",
        "double",     "unsigned",   "while",      "sizeof",       "const",    "void",   "struct",
        "int",        "true",       "false",      "else",         "break",    "bool",   "char",
    };
    Suggestion suggestion = {.typed = name->text};
    if (name->qualifier) {
        offer_names(&suggestion, name->qualifier);
        return suggestion.best;
    }
    for (const Scope *scope = parser->at.scope; scope; scope = scope->parent) {
        offer_names(&suggestion, scope);
        array_each (used, &scope->used)
            offer_names(&suggestion, *used);
    }
    for (int i = 0; i < COUNT_OF(keywords); i++)
        suggestion_offer(&suggestion, keywords[i]);
    return suggestion.best;
}

/* The header for names that students often use without including it. */
static const char *header_declaring(const char *name)
{
    static const char *const headers[][2] = {
        {"iostream", " cout cerr cin endl "},
        {"vector", " vector "},
        {"string", " string to_string stoi "},
        {"algorithm", " sort fill generate max_element min_element reverse "},
        {"numeric", " accumulate iota "},
        {"chrono", " chrono "},
        {"iomanip", " setw setprecision setfill "},
        {"random", " mt19937 random_device uniform_real_distribution uniform_int_distribution "},
        {"stdio.h", " printf fprintf puts fopen FILE stderr stdout scanf "},
        {"assert.h", " assert "},
        {"float.h", " FLT_MAX FLT_MIN DBL_MAX FLT_EPSILON "},
        {"stdint.h", " uint8_t uint16_t uint32_t uint64_t "},
        {"sys/time.h", " gettimeofday "},
    };
    size_t length = strlen(name);
    for (int i = 0; i < COUNT_OF(headers); i++)
        for (const char *word = headers[i][1]; (word = strstr(word, name)); word++)
            if (word[-1] == ' ' && word[length] == ' ')
                return headers[i][0];
    return NULL;
}

/* The line of a function of this name that the file defines further down, or 0. */
static int line_of_later_definition(Parser *parser, const char *name)
{
    for (const Token *token = parser->at.token; token->kind != TOKEN_END; token++) {
        if (!token_is(token, name) || !token_is(token + 1, "("))
            continue;
        while (token->kind != TOKEN_END && !token_is(token, ";") && !token_is(token, "{"))
            token++;
        if (token->kind == TOKEN_END)
            break;
        const Token *start = token;
        while (!token_is(start, name))
            start--;
        if (token_is(token, "{") && (start[-1].kind == TOKEN_NAME || token_is(start - 1, "*")))
            return start->span.line + start->span.source->lines_before;
    }
    return 0;
}

static const char *advice_for(Parser *parser, const Name *name)
{
    Arena *arena = parser->arena;
    const Entity *std = scope_own(parser->global, "std");
    if (!name->qualifier && std && std->scope && scope_own(std->scope, name->text))
        return arena_format(arena, "; did you mean 'std::%s'?", name->text);
    bool is_member = name->qualifier && name->qualifier->kind != SCOPE_NAMESPACE;
    const char *header = is_member ? NULL : header_declaring(name->text);
    if (header)
        return arena_format(arena, "; is '#include <%s>' missing?", header);
    int line = line_of_later_definition(parser, name->text);
    if (line && !is_member)
        return arena_format(arena, " yet; move its definition (line %d) above this use", line);
    const Object *ended = parser->at.body ? map_get(&parser->at.body->ended, name->text) : NULL;
    if (ended && !name->qualifier)
        return arena_format(arena, " here; the one on line %d ended with its block or loop",
                            ended->span.line + ended->span.source->lines_before);
    const char *similar = similar_name(parser, name);
    return similar ? arena_format(arena, "; did you mean '%s'?", similar) : "";
}

/* True for what is probably a real function or type that our headers lack. */
static bool belongs_to_library(const Name *name)
{
    if (name->qualifier && *name->qualifier->prefix)
        return string_starts_with(name->qualifier->prefix, "std::");
    return string_starts_with(name->text, "cuda") || string_starts_with(name->text, "__") ||
           string_equal(name->text, "texture") || string_equal(name->text, "surface");
}

void name_check_library(Parser *parser, const Name *name)
{
    array_each (missing, &parser->missing)
        if (library_declares(missing->library, name->text))
            parser_unsupported(parser, name->span,
                               arena_format(parser->arena, "'%s' comes from <%s>, and %s is",
                                            name->text, missing->name, missing->library->title));
}

void name_fail_undeclared(Parser *parser, const Name *name)
{
    if (!name->qualifier || !name->qualifier->record)
        name_check_library(parser, name);
    const Failure *skipped = map_get(&parser->skipped, name->text);
    if (!skipped && !name->qualifier)
        skipped = parser->skipped_namespace;
    if (skipped)
        parser_raise(parser, skipped);
    const Scope *scope = name->qualifier;
    const char *advice = span_is_system(name->span) ? "" : advice_for(parser, name);
    if (scope && scope->record)
        parser_fail(parser, name->span, "'%s' has no member named '%s'%s", scope->record->full_name,
                    name->text, advice);
    if (!*advice && belongs_to_library(name))
        parser_unsupported(
            parser, name->span,
            arena_format(parser->arena, "'%s%s' is", scope ? scope->prefix : "", name->text));
    const MissingHeader *missing = parser->missing.items;
    if (!*advice && missing)
        parser_unsupported(parser, name->span,
                           arena_format(parser->arena,
                                        "'%s' is not declared; it may come from <%s>, and %s is",
                                        name->text, missing->name, missing->library->title));
    parser_fail(parser, name->span, "'%s%s' is not declared%s", scope ? scope->prefix : "",
                name->text, advice);
}
