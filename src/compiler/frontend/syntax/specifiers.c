/* The part of a declaration that comes before the declarator [dcl.spec], and the look-ahead that
 * tells a type from an expression. */
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/templates/templates.h"

int parse_qualifiers(Parser *parser)
{
    int qualifiers = 0;
    const Keyword *keyword;
    while ((keyword = keyword_of(parser->at.token)) && keyword->kind == KEYWORD_QUALIFIER) {
        qualifiers |= keyword->value;
        parser_advance(parser);
    }
    return qualifiers;
}

/* "decltype" "(" ("auto" | expression) ")". GNU's typeof is the same, but never gives a
 * reference. */
static Type *parse_decltype(Parser *parser)
{
    bool is_standard = token_is(parser_advance(parser), "decltype");
    if (at(parser, "(") && token_is(peek(parser), "auto")) {
        parser->at.token += 2;
        parser_expect(parser, ")");
        return type_new(parser->arena, (struct Type){.kind = TYPE_AUTO, .is_exact = true});
    }
    if (parser->at.in_pattern && at(parser, "(")) {
        parser->at.token = token_after_group(parser, parser->at.token);
        return type_basic(TYPE_DEPENDENT);
    }
    parser_expect(parser, "(");

    bool was_unevaluated = parser->at.unevaluated;
    parser->at.unevaluated = true;
    Node *node = parse_enclosed(parser, ")");
    if (node->kind == NODE_OVERLOADS)
        node = node->is_address ? node_value(parser, node) : node_value(parser, node)->left;
    parser->at.unevaluated = was_unevaluated;
    return is_standard ? declared_type(parser, node) : node->type;
}

/* `Stack(`, inside the class Stack or after `Stack::`, declares a constructor. */
static bool names_constructor(Parser *parser, const QualifiedName *name)
{
    const Scope *scope = name->qualifier ? name->qualifier : scope_declaring(parser->at.scope);
    return at(parser, "(") && scope->kind == SCOPE_CLASS &&
           string_equal(scope->record->name, name->text) &&
           (name->qualifier || !token_is(peek(parser), "*"));
}

/* NULL, without moving, where the name starts a declarator that needs no type. */
static Type *parse_named_type(Parser *parser)
{
    Context start = parser->at;
    QualifiedName name = parse_name(parser, NULL);
    if (name.is_destructor || name.conversion ||
        (names_constructor(parser, &name) && !token_is(start.token - 1, "operator"))) {
        parser->at = start;
        return NULL;
    }
    /* Old textbooks write a bare `main()`. */
    if (string_equal(name.text, "main") && at(parser, "(") && !parser->at.routine) {
        parser_warn(parser, name.span, "'main' should be declared 'int main'");
        parser->at = start;
        return type_basic(TYPE_INT);
    }
    if (!name.found.count)
        name_check_library(parser, &name);
    /* A reserved name is one of gcc's, such as __underlying_type. */
    if (!name.found.count && string_starts_with(name.text, "__"))
        name_fail_undeclared(parser, &name);
    if (!name.found.count && at(parser, "(") && !parser->at.routine)
        parser_fail(parser, name.span, "'%s' needs a return type before its name, such as 'void'",
                    name.text);
    if (!name.found.count && keyword_of(start.token - 1) &&
        (at(parser, "[") || at(parser, "=") || at(parser, ";")))
        parser_fail(parser, name.span, "'%s' needs a type before it, such as 'float'", name.text);
    if (!name.found.count)
        name_fail_undeclared(parser, &name);
    const Entity *entity = name.found.items[0];
    entity_check_use(parser, entity, name.span);
    if (name.type)
        return name.type;
    bool is_class = entity->kind == ENTITY_TEMPLATE && entity->template->kind == TEMPLATE_CLASS;
    bool has_values =
        at(parser, "(") || at(parser, "{") ||
        (token_is_identifier(parser->at.token) && words_include("= ( {", peek(parser)->text));
    Type *deduced =
        is_class && !parser->at.in_pattern && (parser->at.routine || !token_is(peek(parser), "("))
            ? deduce_class(parser, entity->template)
            : NULL;
    if (deduced)
        return deduced;
    if (is_class && has_values)
        parser_unsupported(
            parser, name.span,
            "write the arguments in '%s<...>': deducing them for this class is not supported",
            name.text);
    if (is_class)
        parser_fail(parser, name.span, "'%s' needs its template arguments, as in '%s<float>'",
                    name.text, name.text);
    parser_fail(parser, name.span,
                parser->at.routine ? "'%s' is not a type"
                                   : "'%s' is not a type; statements belong inside a function",
                name.text);
}

static Type *parse_type_form(Parser *parser, Specifiers *specifiers)
{
    if (take(parser, "typename"))
        return parse_named_type(parser);
    if (at(parser, "enum"))
        return parse_enum(parser, specifiers);
    if (at(parser, "struct") || at(parser, "class") || at(parser, "union"))
        return parse_record(parser, specifiers);
    return parse_decltype(parser);
}

/* After `struct S {...}`, a new line that starts like a declaration means a forgotten ";". */
static void check_end_of_type(Parser *parser, const Specifiers *specifiers)
{
    if (specifiers->defines_type && !(specifiers->storage & IS_TYPEDEF) &&
        parser->at.token->starts_line && parser->at.token->kind == TOKEN_NAME &&
        peek(parser)->kind == TOKEN_NAME)
        fail_expecting_token(parser, ";");
}

/* specifiers = {storage | qualifier | attribute | basic-word | record | enum | type-name} */
Specifiers parse_specifiers(Parser *parser)
{
    Specifiers specifiers = {.tokens = parser->at.token};
    Span start = here(parser);
    int words = 0, qualifiers = 0;
    parser_descend(parser);
    for (;;) {
        parse_attributes(parser, &specifiers.attributes);
        const Keyword *keyword = keyword_of(parser->at.token);
        bool has_type = words || specifiers.type;
        if (!keyword && !has_type && parser_at_name(parser)) {
            if (!(specifiers.type = parse_named_type(parser)))
                break;
        } else if (!keyword || keyword->kind == KEYWORD_OTHER) {
            break;
        } else if (keyword->kind == KEYWORD_UNSUPPORTED) {
            parser_unsupported(parser, here(parser), "%p",
                               parser_sentence(parser, keyword->refusal));
        } else if (keyword->kind == KEYWORD_QUALIFIER) {
            qualifiers |= parse_qualifiers(parser);
        } else if (keyword->kind == KEYWORD_STORAGE) {
            specifiers.storage |= keyword->value;
            parser_advance(parser);
        } else if (keyword->kind == KEYWORD_TYPE && !specifiers.type &&
                   !(words & 2 * keyword->value)) {
            words += keyword->value;
            parser_advance(parser);
        } else if (has_type) {
            fail_expecting_token(parser, ";");
        } else {
            specifiers.type = parse_type_form(parser, &specifiers);
            check_end_of_type(parser, &specifiers);
        }
    }
    parser_ascend(parser);
    if (words)
        specifiers.type = type_of_words(parser, words, parser_span_from(parser, start));
    if (specifiers.type)
        specifiers.type = type_qualified(parser->arena, specifiers.type, qualifiers);
    return specifiers;
}

Type *parse_simple_type(Parser *parser)
{
    const Keyword *keyword = keyword_of(parser->at.token);
    if (keyword && keyword->kind == KEYWORD_TYPE)
        return type_of_words(parser, keyword->value, parser_advance(parser)->span);
    Type *type = keyword ? parse_type_form(parser, &(Specifiers){0}) : parse_named_type(parser);
    if (!type)
        fail_expecting(parser, EXPECTED_TYPE);
    return type;
}

static void read_name(Parser *parser, void *name)
{
    *(QualifiedName *)name = parse_name(parser, NULL);
}

/* Moves past the name, if the specifier is one. */
static bool pass_specifier(Parser *parser)
{
    const Keyword *keyword = keyword_of(parser->at.token);
    if (keyword && keyword->kind == KEYWORD_TYPE)
        parser_advance(parser);
    if (keyword)
        return keyword->kind != KEYWORD_OTHER && keyword->kind != KEYWORD_UNSUPPORTED;
    if (!parser_at_name(parser) || (at(parser, "::") && keyword_of(peek(parser))))
        return false;
    /* `forward<Args>(args)...` makes no sense until it is expanded, and is then an expression. */
    QualifiedName name;
    if (!parser->at.scope->sees_pack || parser->at.pack_index != NONE)
        read_name(parser, &name);
    else if (!parser_try(parser, read_name, &name))
        return false;
    const Template *template = name.found.count ? name.found.items[0]->template : NULL;
    return name.type || (template && template->kind == TEMPLATE_CLASS);
}

bool parser_at_specifier(Parser *parser)
{
    Context start = parser->at;
    bool is_specifier = pass_specifier(parser);
    parser->at = start;
    return is_specifier;
}

/* After a type, "(" starts a cast's operand unless it goes on as in `(*rows)[4]`. */
static bool at_cast_operand(Parser *parser)
{
    if (!at(parser, "("))
        return at(parser, "{");
    const Keyword *keyword = keyword_of(peek(parser));
    if (keyword && keyword->kind == KEYWORD_ATTRIBUTE)
        return false;
    if (!token_is(peek(parser), "*") && !token_is(peek(parser), "&"))
        return true;
    const Token *after = token_after_group(parser, parser->at.token);
    return !token_is(after, "(") && !token_is(after, "[") && !token_is(after, "=") &&
           !token_is(after, ";");
}

bool parser_at_type(Parser *parser)
{
    Context start = parser->at;
    bool is_type = pass_specifier(parser) && !at_cast_operand(parser);
    parser->at = start;
    return is_type;
}

/* Moves past `(x)`, `(*x)` or `((x))`. */
static bool pass_parenthesised_name(Parser *parser)
{
    int depth = 0;
    while (at(parser, "(") || (depth && (at(parser, "*") || at(parser, "&"))))
        depth += token_is(parser_advance(parser), "(");
    if (!depth || !token_is_identifier(parser_advance(parser)))
        return false;
    while (depth && take(parser, ")"))
        depth--;
    return !depth;
}

bool parser_at_parenthesised_declarator(Parser *parser)
{
    Context start = parser->at;
    bool is_declarator = pass_specifier(parser) && pass_parenthesised_name(parser) &&
                         (at(parser, "=") || at(parser, "[") || at(parser, ";") ||
                          at(parser, ",") || at(parser, "{"));
    parser->at = start;
    return is_declarator;
}

static bool pass_possible_formal(Parser *parser)
{
    if (parser_at_type(parser)) {
        parser_skip_element(parser, false);
        return true;
    }
    if (!pass_specifier(parser))
        return false;
    if (at(parser, "(") && token_is(peek(parser), ")"))
        return take(parser, "(") && take(parser, ")");
    return pass_parenthesised_name(parser);
}

/* Whatever can be a declaration is one [dcl.ambig.res]: the "most vexing parse". */
bool parser_at_vexing_formals(Parser *parser)
{
    Context start = parser->at;
    parser_advance(parser);
    bool are_formals;
    do
        are_formals = pass_possible_formal(parser);
    while (are_formals && take(parser, ","));
    are_formals &= at(parser, ")");
    parser->at = start;
    return are_formals;
}

bool parser_at_parenthesised_type(Parser *parser)
{
    if (!at(parser, "("))
        return false;
    const Token *start = parser_advance(parser);
    bool is_type = parser_at_type(parser);
    parser->at.token = start;
    return is_type;
}
