/* Declarations of every kind, wherever they stand: in a namespace, a class or a function. */
#include "compiler/frontend/syntax/declaration.h"

#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/syntax/skipped.h"
#include "compiler/frontend/templates/templates.h"

/* An unnamed or inline namespace is transparent: it acts as if a `using namespace` followed it
 * [namespace.unnamed]. */
static Scope *open_namespace(Parser *parser, const char *name, Span span, bool is_transparent)
{
    Scope *outer = parser->at.scope;
    Entity *entity = scope_own(outer, name);
    if (!entity || entity->kind != ENTITY_NAMESPACE) {
        Scope *scope = scope_new(parser, SCOPE_NAMESPACE, outer);
        if (is_transparent)
            arena_push(parser->arena, &outer->used, scope);
        else
            scope->prefix = arena_format(parser->arena, "%s%s::", outer->prefix, name);
        entity = scope_declare(
            parser, outer,
            (Entity){.kind = ENTITY_NAMESPACE, .name = name, .span = span, .scope = scope});
    }
    Attributes attributes = {0};
    parse_attributes(parser, &attributes);
    if (attributes.unsupported)
        entity->unsupported = attributes.unsupported;
    return entity->scope;
}

static Entity *parse_namespace_name(Parser *parser)
{
    QualifiedName name = parse_name(parser, NULL);
    if (!name.found.count)
        name_fail_undeclared(parser, &name);
    if (name.found.items[0]->kind != ENTITY_NAMESPACE)
        parser_fail(parser, name.span, "'%s' is not a namespace", name.text);
    return name.found.items[0];
}

/* namespace = "namespace" ([name] "{" declarations "}" | identifier "=" name ";") */
static void parse_namespace(Parser *parser, bool is_inline)
{
    Scope *outer = parser->at.scope;
    if (token_is(peek(parser), "=")) {
        const Token *alias = parser_expect_identifier(parser);
        parser_advance(parser);
        Entity entity = *parse_namespace_name(parser);
        entity.name = alias->text;
        entity.span = alias->span;
        scope_add(parser, outer, entity);
        parser_expect(parser, ";");
        return;
    }
    if (outer->kind != SCOPE_NAMESPACE)
        parser_fail(parser, here(parser), "a namespace cannot be inside a function or a class");
    int nesting = parser->at.nesting;
    if (at(parser, "{"))
        parser->at.scope = open_namespace(parser, "(unnamed)", here(parser), true);
    while (!take(parser, "{")) {
        const Token *name = parser_expect_identifier(parser);
        parser_descend(parser);
        parser->at.scope = open_namespace(parser, name->text, name->span, is_inline);
        if (!at(parser, "{"))
            parser_expect(parser, "::");
    }
    parse_declarations_until(parser, "}");
    parser->at.scope = outer;
    parser->at.nesting = nesting;
}

/* A using-declaration [namespace.udecl] copies the entities into this scope. `using Base::Base`
 * inherits constructors instead. */
static void parse_using_name(Parser *parser)
{
    Scope *scope = parser->at.scope;
    take(parser, "typename");
    QualifiedName name = parse_name(parser, NULL);
    if (scope->kind == SCOPE_CLASS && name.type && name.qualifier &&
        name.qualifier->record == name.type->record) {
        for (const Entity *own = scope_own(name.qualifier, CONSTRUCTOR_NAME); own; own = own->next)
            if (own->template && !span_is_system(own->span))
                parser_unsupported(parser, name.span,
                                   "inheriting a constructor template is not supported");
        scope->record->inherits_constructors = scope->record->has_constructors = true;
        return;
    }
    if (!name.found.count)
        name_fail_undeclared(parser, &name);
    array_each (entity, &name.found)
        scope_add(parser, scope, **entity);
}

/* using = "using" ("namespace" name | identifier "=" type | name {"," name}) ";" */
static void parse_using(Parser *parser)
{
    Scope *scope = parser->at.scope;
    if (take(parser, "namespace")) {
        Span span = here(parser);
        const Entity *used = parse_namespace_name(parser);
        entity_check_use(parser, used, span);
        arena_push(parser->arena, &scope->used, used->scope);
    } else if (words_include("= [ __attribute__ __attribute", peek(parser)->text)) {
        const Token *name = parser_expect_identifier(parser);
        Attributes attributes = {0};
        parse_attributes(parser, &attributes);
        if (attributes.alignment)
            parser_unsupported(parser, name->span, "aligning an alias is not supported");
        parser_expect(parser, "=");
        Type *type = parse_type(parser);
        scope_declare(
            parser, scope,
            (Entity){.kind = ENTITY_TYPE, .name = name->text, .span = name->span, .type = type});
    } else {
        do
            parse_using_name(parser);
        while (take(parser, ","));
    }
    parser_expect(parser, ";");
}

/* static-assert = "static_assert" "(" condition ["," string] ")" ";" */
static void parse_static_assert(Parser *parser)
{
    parser_expect(parser, "(");
    Node *condition = convert_to_condition(parser, parse_assignment(parser));
    const char *message =
        take(parser, ",") ? parse_string(parser, NULL) : parser_quote(parser, condition->span);
    parser_expect(parser, ")");
    parser_expect(parser, ";");
    if (!require_constant(parser, condition, NEEDED_FOR_STATIC_ASSERT)->bits)
        parser_fail(parser, condition->span, "static assertion failed: %s", message);
}

/* In C's `typedef struct {...} Point`, the struct takes the typedef's name. */
static void declare_typedef(Parser *parser, const Declarator *declarator)
{
    const QualifiedName *name = &declarator->name;
    if (declarator->this_qualifiers)
        parser_unsupported(parser, name->span,
                           "a typedef of a const method's type is not supported");
    Record *record = declarator->type->record;
    if (record && record->is_unnamed) {
        record->is_unnamed = false;
        record->name = record->full_name = name->text;
        record->alignment = MAXIMUM(record->alignment, declarator->attributes.alignment);
        record->size = ROUND_UP(record->size, (uint64_t)record->alignment);
    }
    if (declarator->attributes.alignment && !declarator->type->is_dependent &&
        type_is_complete(parser, declarator->type) &&
        declarator->attributes.alignment != type_alignment(declarator->type) &&
        (!record || declarator->attributes.alignment > record->alignment))
        parser_unsupported(
            parser, name->span,
            "put the alignment on the struct or the variable: aligning a typedef is not supported");
    /* Messages say std::ifstream, not what our header builds it from. */
    if (record && record->known == KNOWN_DETAIL && span_is_system(name->span) &&
        parser->at.scope->kind == SCOPE_NAMESPACE)
        record_rename(record,
                      arena_format(parser->arena, "%s%s", parser->at.scope->prefix, name->text));
    scope_declare(parser, parser->at.scope,
                  (Entity){.kind = ENTITY_TYPE,
                           .name = name->text,
                           .span = name->span,
                           .type = declarator->type,
                           .unsupported = declarator->attributes.unsupported});
}

/* C's variable-length arrays, which g++ allows. A GPU thread has no stack that could grow. */
static bool may_have_run_time_count(const Parser *parser, const Specifiers *specifiers)
{
    return parser->at.routine && parser->at.routine->sides == ON_HOST && !specifiers->storage &&
           parser->at.scope->kind == SCOPE_BLOCK;
}

/* Only a bit-field that is mere padding may go without a name. */
static void require_name(Parser *parser, const Specifiers *specifiers, const Declarator *declarator)
{
    bool is_padding = parser->at.scope->kind == SCOPE_CLASS && at(parser, ":") &&
                      !specifiers->storage && type_is_integer(declarator->type);
    const Token *token = parser->at.token;
    if (!declarator->name.text && keyword_of(token) && !token->starts_line)
        parser_fail(parser, token->span, "'%s' is a keyword, so it cannot be a name", token->text);
    if (!declarator->name.text && !is_padding)
        fail_expecting(parser, specifiers->type ? EXPECTED_NAME : EXPECTED_DECLARATION);
    if (!specifiers->type && declarator->type->kind != TYPE_FUNCTION)
        fail_expecting_token(parser, "(");
}

static bool at_bindings(const Parser *parser)
{
    return at(parser, "[") || (parser->at.token->text[0] == '&' && token_is(peek(parser), "["));
}

/* bindings = "auto" ["&"] "[" names "]" ("=" value | "(" value ")" | "{" value "}") ";" */
static Node *parse_bindings(Parser *parser, Type *type)
{
    if (!parser->at.body)
        parser_limit(parser, here(parser),
                     "a structured binding outside a function is not supported");
    type = parse_pointers(parser, type);
    const Token *names = parser->at.token;
    parser->at.token = token_after_group(parser, names);
    bool is_direct = !at(parser, "=");
    Node *value = parse_single_initialiser(parser);
    /* Its elements would be copied by their explicit constructors too [dcl.struct.bind]. */
    if (is_direct && value->type->kind == TYPE_ARRAY && !type_is_plain(value->type))
        parser_unsupported(parser, value->span,
                           "binding names to an array of classes without '=' is not supported");
    Node *declaration = declare_bindings(parser, type, names, value);
    parser_expect(parser, ";");
    return declaration;
}

/* simple-declaration = specifiers [declarator [initialiser] {"," ...}] ";" | function-definition */
static void parse_simple_declaration(Parser *parser, Node *statements)
{
    Span start = here(parser);
    bool follows_linkage = parser->at.token[-1].kind == TOKEN_STRING; /* extern "C" */
    Specifiers specifiers = parse_specifiers(parser);
    specifiers.storage |= follows_linkage ? IS_EXTERN : 0;
    /* With no declarator it is a class by itself, a friend, or an anonymous struct or union. */
    if (specifiers.type && take(parser, ";")) {
        const Record *record = specifiers.type->record;
        if (record && (specifiers.storage & IS_FRIEND) && parser->at.scope->kind == SCOPE_CLASS)
            arena_push(parser->arena, &parser->at.scope->record->friends, record->name);
        else if (record && record->is_union && record->is_unnamed &&
                 parser->at.scope->kind == SCOPE_BLOCK)
            node_append(parser, statements,
                        declare_anonymous_union(parser, specifiers.type, start));
        else if (record && specifiers.type->kind == TYPE_RECORD && record->is_unnamed)
            declare_anonymous_member(parser, specifiers.type, start);
        return;
    }
    if (specifiers.type && specifiers.type->kind == TYPE_AUTO && at_bindings(parser)) {
        node_append(parser, statements, parse_bindings(parser, specifiers.type));
        return;
    }
    do {
        Declarator declarator = {.allows_run_time_count =
                                     may_have_run_time_count(parser, &specifiers)};
        parse_declarator(parser, &specifiers, &declarator);
        require_name(parser, &specifiers, &declarator);
        if (specifiers.storage & IS_TYPEDEF) {
            declare_typedef(parser, &declarator);
        } else if (declarator.type->kind == TYPE_FUNCTION) {
            if (declare_function(parser, &specifiers, &declarator))
                return;
        } else if (parser->at.scope->kind == SCOPE_CLASS && !(specifiers.storage & IS_STATIC)) {
            declare_member(parser, &specifiers, &declarator);
        } else {
            node_append(parser, statements, declare_variable(parser, &specifiers, &declarator));
        }
    } while (take(parser, ","));
    parser_expect(parser, ";");
}

/* declaration = namespace | using | static-assert | template | linkage | simple-declaration |
 * ";" */
Node *parse_declaration(Parser *parser)
{
    Node *statements = parser->at.body ? node_statement(parser, NODE_SEQUENCE, here(parser)) : NULL;
    parser_descend(parser);
    bool is_inline = at(parser, "inline") && token_is(peek(parser), "namespace");
    if (is_inline)
        parser_advance(parser);
    if (take(parser, "namespace")) {
        parse_namespace(parser, is_inline);
    } else if (take(parser, "using")) {
        parse_using(parser);
    } else if (take(parser, "static_assert")) {
        parse_static_assert(parser);
    } else if (at(parser, "template") ||
               (at(parser, "extern") && token_is(peek(parser), "template"))) {
        take(parser, "extern");
        parse_template(parser);
    } else if (at(parser, "extern") && peek(parser)->kind == TOKEN_STRING) {
        bool had_c_linkage = parser->at.has_c_linkage;
        parser->at.has_c_linkage = token_is(peek(parser), "\"C\"");
        parser->at.token += 2;
        if (take(parser, "{"))
            parse_declarations_until(parser, "}");
        else
            statements = parse_declaration(parser);
        parser->at.has_c_linkage = had_c_linkage;
    } else if (!take(parser, ";")) {
        parse_simple_declaration(parser, statements);
    }
    parser_ascend(parser);
    return statements;
}

static void declaration_action(Parser *parser, void *unused)
{
    (void)unused;
    parse_declaration(parser);
}

/* Each of the user's declarations is a trial, so that one that is unsupported can be skipped. */
void parse_declarations_until(Parser *parser, const char *closer)
{
    while (!take(parser, closer)) {
        if (parser->at.token->kind == TOKEN_END)
            fail_expecting_token(parser, "}");
        if (at(parser, "}"))
            parser_fail(parser, here(parser), "this '}' has no '{' to close");
        if (span_is_system(here(parser))) {
            parse_declaration(parser);
        } else if (!parser_try(parser, declaration_action, NULL)) {
            if (!parser->failure->is_unsupported)
                parser_raise(parser, parser->failure);
            skip_unsupported_declaration(parser);
        }
    }
}
