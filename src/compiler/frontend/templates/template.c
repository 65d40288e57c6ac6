/* Declaring templates.
 *
 * A template is its tokens. Only a function's signature and a partial specialisation's arguments
 * are read ahead of time, with placeholders for the parameters: deduction matches against these
 * patterns. Whatever a pattern cannot express becomes TYPE_DEPENDENT, which matches anything. */
#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/syntax/skipped.h"
#include "compiler/frontend/templates/pack.h"
#include "compiler/frontend/templates/templates.h"

/* True for a name whose meaning depends on a template's argument [temp.dep]. */
static bool is_dependent_name(Parser *parser, const Token *token)
{
    const Entity *entity = token->kind == TOKEN_NAME ? scope_find_first(parser, token->text) : NULL;
    return entity && (entity->kind == ENTITY_PACK || (entity->type && entity->type->is_dependent));
}

Type *parse_dependent_value(Parser *parser, bool in_angles)
{
    if (!parser->at.in_pattern)
        return NULL;
    Context start = parser->at;
    parser_skip_element(parser, in_angles);
    const Token *end = parser->at.token;
    bool expands = token_is(end - 1, "...");
    for (const Token *token = start.token; token < end; token++) {
        if (!is_dependent_name(parser, token))
            continue;
        /* A bare `N` can be deduced, but `N + 1` cannot. */
        Type *alone = scope_find_first(parser, token->text)->type;
        Type *type = alone && end - start.token == 1 + expands ? alone : type_basic(TYPE_DEPENDENT);
        return expands
                   ? type_new(parser->arena, (struct Type){.kind = TYPE_EXPANSION, .target = type})
                   : type;
    }
    parser->at = start;
    return NULL;
}

Type *parse_value_argument(Parser *parser)
{
    Type *dependent = parse_dependent_value(parser, true);
    if (dependent)
        return dependent;
    bool was_in_angles = parser->at.in_angles;
    parser->at.in_angles = true;
    Node *value = parse_conditional(parser);
    if (value->kind == NODE_OVERLOADS && !overload_pick(parser, value, NULL))
        parser_unsupported(parser, value->span,
                           "an overloaded function as a template argument is not supported");
    value = convert_to_operand(parser, value);
    parser->at.in_angles = was_in_angles;
    value = require_constant(parser, value, NEEDED_FOR_TEMPLATE_ARGUMENT);
    return type_new(
        parser->arena,
        (struct Type){.kind = TYPE_VALUE, .target = value->type, .count = constant_integer(value)});
}

static bool starts_value(Parser *parser, const Token *token)
{
    const Entity *entity =
        token_is_identifier(token) ? scope_find_first(parser, token->text) : NULL;
    if (entity)
        return entity->kind == ENTITY_OBJECT || entity->kind == ENTITY_VALUE;
    return token->kind == TOKEN_NUMBER || token->kind == TOKEN_CHARACTER ||
           words_include("( ! - + ~ true false sizeof", token->text);
}

/* In a pattern, `Traits<T>::value` can only be told from a type by the word `typename`. */
static bool at_type_argument(Parser *parser)
{
    if (!parser_at_specifier(parser))
        return false;
    Context start = parser->at;
    /* `bool(1)` is a value, where `bool(int)` is a function's type. */
    const Keyword *keyword = keyword_of(start.token);
    if (keyword)
        return keyword->kind != KEYWORD_TYPE || !token_is(start.token + 1, "(") ||
               !starts_value(parser, start.token + 2);
    QualifiedName name = parse_name(parser, NULL);
    bool is_member = token_is(parser->at.token - 2, "::") && !parser->at.split;
    bool is_value =
        at(parser, "{") || (name.type && name.type->kind == TYPE_DEPENDENT && is_member);
    parser->at = start;
    return !is_value;
}

/* template-arguments = "<" [(type | constant) {"," ...}] ">" */
Types parse_template_arguments(Parser *parser)
{
    Types arguments = {0};
    int auto_count = parser->at.auto_count;
    parser_descend(parser);
    parser_expect(parser, "<");
    while (!parser_at_closing_angle(parser)) {
        for (Expansion each = expansion_begin(parser, true); expansion_next(parser, &each);)
            arena_push(parser->arena, &arguments,
                       at_type_argument(parser) ? parse_type(parser)
                                                : parse_value_argument(parser));
        if (!take(parser, ","))
            break;
    }
    parser_close_angle(parser);
    parser_ascend(parser);
    parser->at.auto_count = auto_count;
    return arguments;
}

static void declare_placeholder(Parser *parser, Template *template, int index, Scope *scope)
{
    const TemplateParameter *parameter = &template->parameters.items[index];
    struct Type placeholder = {
        .kind = TYPE_PLACEHOLDER, .count = index, .template = template, .name = parameter->name};
    scope_add(parser, scope,
              (Entity){.kind = parameter->declaration ? ENTITY_VALUE : ENTITY_TYPE,
                       .name = parameter->name,
                       .span = template->span,
                       .type = type_new(parser->arena, placeholder)});
}

Scope *template_placeholders(Parser *parser, Template *template, Scope *parent)
{
    Scope *scope = scope_new(parser, SCOPE_TEMPLATE, parent);
    for (int i = 0; i < template->parameters.count; i++)
        declare_placeholder(parser, template, i, scope);
    return scope;
}

/* parameter = (("typename" | "class") ["..."] [identifier] | specifiers declarator) ["=" default]
 */
static TemplateParameter parse_parameter(Parser *parser)
{
    TemplateParameter parameter = {.name = ""};
    const Token *next = peek(parser);
    if (at(parser, "template"))
        parser_unsupported(parser, here(parser), "template template parameters are not supported");
    if ((at(parser, "typename") || at(parser, "class")) && !token_is(next + 1, "::") &&
        !token_is(next + 1, "<")) {
        parser_advance(parser);
        parameter.is_pack = take(parser, "...");
        if (token_is_identifier(parser->at.token))
            parameter.name = parser_advance(parser)->text;
    } else {
        parameter.declaration = parser->at.token;
        Specifiers specifiers = parse_specifiers(parser);
        if (!specifiers.type)
            fail_expecting(parser, EXPECTED_TEMPLATE_PARAMETER);
        Declarator declarator = {0};
        parse_declarator(parser, &specifiers, &declarator);
        if (type_is_reference(declarator.type))
            parser_unsupported(parser, declarator.name.span,
                               "a reference as a template parameter is not supported");
        parameter.is_pack = declarator.is_pack;
        parameter.name = declarator.name.text ? declarator.name.text : "";
    }
    if (take(parser, "=")) {
        parameter.default_argument = parser->at.token;
        parser_skip_element(parser, true);
    }
    return parameter;
}

static void parse_parameters(Parser *parser, Template *template)
{
    while (!parser_at_closing_angle(parser)) {
        arena_push(parser->arena, &template->parameters, parse_parameter(parser));
        declare_placeholder(parser, template, template->parameters.count - 1, parser->at.scope);
        if (!take(parser, ","))
            break;
    }
    parser_close_angle(parser);
}

static Entity *own_template(const Scope *scope, const char *name)
{
    Entity *entity = scope_own(scope, name);
    return entity && entity->kind == ENTITY_TEMPLATE ? entity : NULL;
}

static void name_template(Parser *parser, Template *template, Scope *home, const char *key)
{
    scope_declare(parser, home,
                  (Entity){.kind = ENTITY_TEMPLATE,
                           .name = key,
                           .span = template->span,
                           .template = template,
                           .unsupported = template->unsupported});
}

/* A default template argument may be given in any declaration. */
static void share_defaults(Template *a, Template *b)
{
    for (int i = 0; i < MINIMUM(a->parameters.count, b->parameters.count); i++)
        if (!a->parameters.items[i].default_argument)
            a->parameters.items[i].default_argument = b->parameters.items[i].default_argument;
}

/* A partial specialisation [temp.class.spec] has no name of its own. It hangs on the primary
 * template. */
static void declare_partial(Parser *parser, Template *partial, const Token *name)
{
    const Entity *primary = scope_find_first(parser, name->text);
    if (!primary)
        skipped_check_name(parser, name->text);
    if (!primary || primary->kind != ENTITY_TEMPLATE)
        parser_fail(parser, name->span, "'%s' is not a template", name->text);
    partial->specialised_at = parser->at.token;
    partial->specialised_for = parse_template_arguments(parser);
    arena_push(parser->arena, &primary->template->partials, partial);
}

/* Only the name is read. The base and the body wait for an instance. */
static void declare_class_template(Parser *parser, Template *template, bool is_friend)
{
    Scope *home = template->source.scope;
    Attributes attributes = {0};
    parser_advance(parser);
    parse_attributes(parser, &attributes);
    const Token *name = parser_expect_identifier(parser);
    if (at(parser, "::"))
        parser_unsupported(parser, name->span,
                           "defining a class template by a qualified name is not supported");
    parse_attributes(parser, &attributes);
    template->kind = TEMPLATE_CLASS;
    template->name = name->text;
    template->span = name->span;
    template->unsupported = attributes.unsupported;
    template->known = attributes.known;
    template->definition = at(parser, ";") ? NULL : template;
    Entity *old = own_template(home, name->text);
    if (is_friend && home->record) {
        arena_push(parser->arena, &home->record->friends, name->text);
    } else if (at(parser, "<")) {
        declare_partial(parser, template, name);
    } else if (!old || span_is_system(old->span) != span_is_system(name->span)) {
        name_template(parser, template, home, name->text);
    } else if (template->definition) {
        if (old->template->definition)
            parser_fail(parser, name->span, "'%s' is defined twice", name->text);
        share_defaults(old->template, template);
        old->template->definition = template;
    }
    while (!at(parser, "{") && !at(parser, ";") && !at(parser, ""))
        parser_advance(parser);
    if (at(parser, "{"))
        parser->at.token = token_after_group(parser, parser->at.token);
    parser_expect(parser, ";");
}

/* For `void Stack<T>::push(T)`, the token `Stack`. NULL unless the declared name is so qualified.
 */
static const Token *find_outside_member(Parser *parser)
{
    Context start = parser->at;
    const Token *owner = NULL;
    while (!owner && !at(parser, "") && !at(parser, ";") && !at(parser, "{") &&
           !at(parser, "operator")) {
        const Token *token = parser->at.token;
        const Keyword *before = keyword_of(token - 1);
        /* The name of a pointer to a function or an array stands in parentheses. */
        if (at(parser, "(") && token_is(peek(parser), "*") &&
            (!before || before->kind == KEYWORD_TYPE)) {
            parser_advance(parser);
            continue;
        }
        if ((at(parser, "(") && !before) || at(parser, "="))
            break;
        parser->at.token = token_after_group(parser, token);
        parser->at.split = 0;
        if (token->kind != TOKEN_NAME || !take(parser, "<"))
            continue;
        do
            parser_skip_element(parser, true);
        while (take(parser, ","));
        parser_close_angle(parser);
        const Token *member = peek(parser), *after = member + 1;
        if (at(parser, "::") &&
            (token_is(member, "~") || token_is(member, "operator") ||
             (after->text[0] && !after->text[1] && strchr("()=;[", after->text[0]))))
            owner = token;
    }
    parser->at = start;
    return owner;
}

/* The definition waits on its class template, and each instance reads it when it first needs a
 * body. */
static void declare_outside_member(Parser *parser, Template *member, const Token *owner)
{
    const Token *start = parser->at.token;
    while (token_is(owner - 1, "::") && owner[-2].kind == TOKEN_NAME)
        owner -= 2;
    parser->at.token = owner;
    Scope *scope = NULL;
    while (token_is(peek(parser), "::")) {
        Entities found = scope ? scope_find_inside(parser, scope, parser->at.token->text)
                               : scope_find(parser, parser->at.token->text);
        scope = found.count ? found.items[0]->scope : NULL;
        parser->at.token += 2;
    }
    const Token *name = parser_advance(parser);
    const Entity *entity =
        scope ? scope_own(scope, name->text) : scope_find_first(parser, name->text);
    if (!entity && token_is(name - 1, "::") && token_is(name - 2, ">"))
        parser_unsupported(parser, name->span,
                           "defining a member of a nested template outside it is not supported");
    if (!entity)
        skipped_check_name(parser, name->text);
    if (!entity || entity->kind != ENTITY_TEMPLATE)
        parser_fail(parser, name->span, "'%s' is not a class template", name->text);
    member->specialised_for = parse_template_arguments(parser);
    arena_push(parser->arena, &entity->template->outside_members, member);
    parser->at.token = start;
    parser->at.split = 0;
    parser_skip_declaration(parser);
}

static bool declare_same_function(const Template *a, const Template *b)
{
    return a->kind == TEMPLATE_FUNCTION && a->parameters.count == b->parameters.count &&
           type_equal(a->pattern->type, b->pattern->type) &&
           a->pattern->this_qualifiers == b->pattern->this_qualifiers &&
           span_is_system(a->span) == span_is_system(b->span);
}

static void declare_function_template(Parser *parser, Template *template,
                                      const Specifiers *specifiers, const Declarator *declarator)
{
    Routine *pattern = template->pattern = routine_new(parser, specifiers, declarator);
    Scope *written_in = scope_declaring(template->source.scope);
    Scope *home = pattern->owner ? pattern->owner->scope : scope_namespace(declarator->scope);
    template->unsupported = pattern->attributes.unsupported;
    if (routine_take_body(parser, pattern))
        template->definition = template;
    else
        parser_expect(parser, ";");
    if ((specifiers->storage & IS_FRIEND) && written_in->record)
        arena_push(parser->arena, &written_in->record->friends, pattern->name);
    if (pattern->role == ROLE_CONSTRUCTOR)
        pattern->owner->has_constructors = true;
    /* Two definitions that look alike stay apart: they may differ in what no pattern shows, such
     * as an enable_if. */
    for (Entity *old = scope_own(home, routine_key(pattern)); old; old = old->next) {
        if (old->kind != ENTITY_TEMPLATE || !declare_same_function(old->template, template) ||
            (old->template->definition && template->definition))
            continue;
        entity_note_declaration(old, pattern, specifiers->storage & IS_FRIEND, false);
        if (template->definition)
            old->template->definition = template;
        return;
    }
    name_template(parser, template, home, routine_key(pattern));
    Entity *entity = scope_own(home, routine_key(pattern));
    entity_note_declaration(entity, pattern, specifiers->storage & IS_FRIEND, true);
    if (pattern->attributes.known == KNOWN_GUIDE || pattern->attributes.known == KNOWN_LIST_GUIDE) {
        Type *result = pattern->type->target;
        assert(result->kind == TYPE_PATTERN);
        arena_push(parser->arena, &result->template->guides, entity);
    }
}

static void declare_function_or_variable(Parser *parser, Template *template)
{
    Specifiers specifiers = parse_specifiers(parser);
    Declarator declarator = {0};
    parse_declarator(parser, &specifiers, &declarator);
    if (!declarator.name.text)
        fail_expecting(parser, EXPECTED_NAME);
    template->name = declarator.name.text;
    template->span = declarator.name.span;
    if (declarator.name.has_arguments)
        parser_fail(parser, template->span,
                    "only classes can be partly specialised; overload instead");
    if (declarator.type->kind == TYPE_FUNCTION) {
        declare_function_template(parser, template, &specifiers, &declarator);
        return;
    }
    template->kind = TEMPLATE_VARIABLE;
    name_template(parser, template, template->source.scope, template->name);
    parser_skip_declaration(parser);
}

/* False for `struct S *f()`, where the class is only a function's result. */
static bool at_class_head(Parser *parser)
{
    if (!at(parser, "struct") && !at(parser, "class") && !at(parser, "union"))
        return false;
    const Token *token = peek(parser);
    for (int angles = 0; token->kind != TOKEN_END && !token_is(token, "{") &&
                         !token_is(token, ";") && !token_is(token, ":");) {
        if (!angles && token_is(token, "(") && token_is_identifier(token - 1))
            return false;
        angles += token_is(token, "<") - (int)strspn(token->text, ">");
        token = token_after_group(parser, token);
    }
    return true;
}

/* What follows the parameters: an alias, a class, a member defined outside its class, a function
 * or a variable. */
static void declare_template(Parser *parser, Template *template)
{
    bool is_friend = at(parser, "friend") &&
                     (token_is(peek(parser), "class") || token_is(peek(parser), "struct"));
    if (is_friend)
        parser_advance(parser);
    if (at(parser, "template") && template->source.scope->kind == SCOPE_CLASS)
        parser_unsupported(parser, here(parser),
                           "a member template of another template as a friend is not supported");
    const Token *owner;
    if (take(parser, "using")) {
        const Token *name = parser_expect_identifier(parser);
        if (!at(parser, "=") && !at(parser, ";"))
            parser_unsupported(parser, here(parser),
                               "an attribute on an alias template is not supported");
        parser_expect(parser, "=");
        template->kind = TEMPLATE_ALIAS;
        template->name = name->text;
        template->span = name->span;
        template->source.token = parser->at.token;
        name_template(parser, template, template->source.scope, name->text);
        parser_skip_declaration(parser);
    } else if (at_class_head(parser)) {
        declare_class_template(parser, template, is_friend);
    } else if (template->source.scope->kind == SCOPE_NAMESPACE &&
               (owner = find_outside_member(parser))) {
        declare_outside_member(parser, template, owner);
    } else {
        declare_function_or_variable(parser, template);
    }
}

static Routine *find_instance(Parser *parser, const Declarator *declarator)
{
    Node overloads = {.kind = NODE_OVERLOADS, .span = declarator->name.span};
    QualifiedName templates = declarator->name;
    templates.has_arguments = true;
    overloads.name = &templates;
    Routine *instance = overload_pick(parser, &overloads, declarator->type);
    if (!instance)
        parser_fail(parser, declarator->name.span, "no template '%s' fits this declaration",
                    declarator->name.text);
    return instance;
}

static bool names_template(const QualifiedName *name)
{
    array_each (entity, &name->found)
        if ((*entity)->kind == ENTITY_TEMPLATE)
            return true;
    return false;
}

/* What follows `template <>` [temp.expl.spec], or a bare `template`, which only asks for an
 * instance [temp.explicit]. */
static void parse_specialisation(Parser *parser)
{
    if (at(parser, "template") && !token_is(peek(parser) + 1, ">"))
        parser_limit(parser, here(parser),
                     "specialising a member template for one class is not supported");
    if (at_class_head(parser)) {
        if (token_is(peek(parser) + 1, "<") && !scope_find_first(parser, peek(parser)->text))
            skipped_check_name(parser, peek(parser)->text);
        parse_declaration(parser);
        return;
    }
    Context start = parser->at;
    Specifiers specifiers = parse_specifiers(parser);
    Declarator declarator = {0};
    parse_declarator(parser, &specifiers, &declarator);
    /* `template int Count<char>::total;` defines nothing by itself. */
    const Entities *found = &declarator.name.found;
    if (token_is(start.token - 1, "template") && found->count && found->items[0]->object &&
        found->items[0]->owner) {
        instantiate_outside_members(parser, found->items[0]->owner);
        parser_expect(parser, ";");
        return;
    }
    if (!names_template(&declarator.name)) {
        parser->at = start;
        parse_declaration(parser);
        return;
    }
    if (declarator.type->kind != TYPE_FUNCTION) {
        /* Every use of the template is refused, since any might have meant this specialisation. */
        Entity *primary = declarator.name.found.items[0];
        primary->unsupported = MESSAGE("specialising a variable template is not supported");
        entity_check_use(parser, primary, declarator.name.span);
    }
    Routine *instance = find_instance(parser, &declarator);
    Routine *written = routine_new(parser, &specifiers, &declarator);
    if (routine_take_body(parser, written)) {
        if (instance->body)
            parser_fail(parser, written->span, "this specialisation comes after its first use");
        routine_adopt_definition(instance, written);
        instance->is_specialised = true;
        instance->sides |= written->attributes.is_device ? written->sides : 0;
    } else {
        parser_expect(parser, ";");
    }
    if (instance->attributes.is_global)
        routine_reference(parser, instance, written->span);
}

/* template = "template" ["<" parameters ">"] declaration */
void parse_template(Parser *parser)
{
    Span span = parser_advance(parser)->span;
    if (parser->at.scope->kind == SCOPE_BLOCK)
        parser_fail(parser, span,
                    "a template cannot be declared inside a function; is a '}' missing above?");
    if (!take(parser, "<") || take(parser, ">")) {
        parse_specialisation(parser);
        return;
    }
    Template *template = arena_new(parser->arena, Template);
    Scope *outer = parser->at.scope;
    template->span = span;
    parser->at.scope = scope_new(parser, SCOPE_TEMPLATE, outer);
    parser->at.in_pattern = true;
    parse_parameters(parser, template);
    template->source = (Deferred){.token = parser->at.token, .scope = outer};
    declare_template(parser, template);
    parser->at.in_pattern = false;
    parser->at.scope = outer;
}

Routine *template_read_signature(Parser *parser, Template *template)
{
    if (template->closure)
        return parse_lambda_signature(parser, template->closure);
    Specifiers specifiers = parse_specifiers(parser);
    Declarator declarator = {0};
    parse_declarator(parser, &specifiers, &declarator);
    if (declarator.type->kind != TYPE_FUNCTION)
        parser_fail(parser, declarator.name.span,
                    "these template arguments do not give a function");
    Routine *routine = routine_new(parser, &specifiers, &declarator);
    if (template->definition == template)
        routine_take_body(parser, routine);
    return routine;
}
