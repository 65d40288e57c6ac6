/* Declarators [dcl.decl]: the part of a declaration that wraps a type around a name. The type is
 * built from the outside in, so `int *a[4]` is first a pointer and then an array of those. */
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

Type *type_checked(Parser *parser, Type *type, Span span)
{
    if (type->weight > MAX_TYPE_WEIGHT)
        parser_limit(parser, span, "this type has more than %d parts", MAX_TYPE_WEIGHT);
    return type;
}

/* pointers = {"*" qualifiers | "&" | "&&"} */
Type *parse_pointers(Parser *parser, Type *type)
{
    for (;;) {
        Span span = here(parser);
        if (take(parser, "*")) {
            if (type_is_reference(type))
                parser_fail(parser, span, "there are no pointers to references");
            type = type_pointer(parser->arena, type);
        } else if (at(parser, "&") || at(parser, "&&")) {
            if (type->kind == TYPE_VOID)
                parser_fail(parser, span, "there are no references to void");
            bool is_lvalue = at(parser, "&");
            parser_advance(parser);
            type = type_reference(parser->arena, type,
                                  is_lvalue ? TYPE_REFERENCE : TYPE_RVALUE_REFERENCE);
        } else {
            return type;
        }
        type = type_checked(parser, type_qualified(parser->arena, type, parse_qualifiers(parser)),
                            span);
    }
}

/* formal = specifiers declarator ["=" default-argument]
 *
 * A default argument is kept as tokens, since it is evaluated anew at each call
 * [dcl.fct.default]. */
static Formal parse_formal(Parser *parser)
{
    const Token *first = parser->at.token;
    Span start = here(parser);
    if (token_is_identifier(parser->at.token) &&
        (token_is(peek(parser), ",") || token_is(peek(parser), ")")) &&
        !parser_at_specifier(parser)) {
        name_check_library(parser, &(QualifiedName){.text = parser->at.token->text, .span = start});
        skipped_check_name(parser, parser->at.token->text);
        parser_fail(parser, start, "the parameter '%s' needs a type of its own before it",
                    parser->at.token->text);
    }
    Specifiers specifiers = parse_specifiers(parser);
    if (!specifiers.type)
        fail_expecting(parser, EXPECTED_PARAMETER_TYPE);
    if (specifiers.attributes.is_shared || specifiers.attributes.is_constant)
        parser_fail(parser, start, "a parameter cannot be __shared__ or __constant__");
    Declarator declarator = {.allows_run_time_count = true};
    parse_declarator(parser, &specifiers, &declarator);
    Formal formal = {.name = declarator.name.text,
                     .tokens = first,
                     .span = declarator.name.span,
                     .type = declarator.type,
                     .is_from_pack = declarator.is_pack};
    if (declarator.has_run_time_count &&
        (declarator.counts.count > 1 || formal.type->kind != TYPE_ARRAY ||
         formal.type->target->kind == TYPE_ARRAY) &&
        !evaluate_constant(parser, *array_last(&declarator.counts)))
        parser_fail(parser, start,
                    "the rows of an array parameter need a constant size; pass a flat array and "
                    "its width instead");
    if (formal.type->kind == TYPE_VOID)
        parser_fail(parser, start, "a parameter cannot have type void");
    if (formal.type->kind == TYPE_AUTO)
        parser_unsupported(parser, start, "'auto' parameters outside lambdas are not supported");
    /* `void f(int a[4])` takes a pointer [dcl.fct]. */
    if (formal.type->kind == TYPE_ARRAY || formal.type->kind == TYPE_FUNCTION)
        formal.type = type_decayed(parser->arena, formal.type);
    if (take(parser, "=")) {
        formal.default_argument =
            (Deferred){.token = parser->at.token, .scope = parser->at.scope->parent};
        parser_skip_element(parser, false);
    }
    return formal;
}

/* `void f(const int)` and `void f(int)` are one function, so its type drops the qualifiers
 * [dcl.fct]. */
static void add_formal(Parser *parser, Declarator *declarator, struct Type *function, Formal formal)
{
    Type *type = type_unqualified(parser->arena, formal.type);
    if (formal.is_from_pack && parser->at.in_pattern && parser->at.pack_index == NONE)
        type = type_new(parser->arena, (struct Type){.kind = TYPE_EXPANSION, .target = type});
    arena_push(parser->arena, &function->list, type);
    arena_push(parser->arena, &declarator->formals, formal);
}

/* formals = "void" | [formal {"," formal}] [[","] "..."] */
static void parse_formals(Parser *parser, Declarator *declarator, struct Type *function)
{
    if (at(parser, "void") && token_is(peek(parser), ")"))
        parser_advance(parser);
    while (!at(parser, ")")) {
        if ((function->is_variadic = take(parser, "...")))
            break;
        Expansion each = expansion_begin(parser, false);
        Entity *pack = NULL;
        if (each.end && each.end[-1].kind == TOKEN_NAME) {
            declarator->pack_name = each.end[-1].text;
            pack = scope_add(parser, parser->at.scope,
                             (Entity){.kind = ENTITY_PACK, .name = declarator->pack_name});
        }
        while (expansion_next(parser, &each)) {
            Formal formal = parse_formal(parser);
            /* In `int f(const char *...)` there is no pack: the comma may be left out. */
            if (formal.is_from_pack && !each.end && !formal.name && !formal.type->is_dependent) {
                formal.is_from_pack = false;
                function->is_variadic = true;
            }
            add_formal(parser, declarator, function, formal);
            /* For a decltype or sizeof further on. Our headers need that only in templates. */
            if (!span_is_system(formal.span) || parser->at.template_depth)
                declare_formal(parser, &formal, pack);
        }
        if (!take(parser, ",") && !at(parser, "..."))
            break;
    }
    parser_expect(parser, ")");
}

Type *parse_parameter_list(Parser *parser, Type *result, Declarator *declarator)
{
    struct Type function = {.kind = TYPE_FUNCTION, .target = result};
    parser_expect(parser, "(");
    scope_enter(parser);
    parse_formals(parser, declarator, &function);
    scope_leave(parser);
    return type_new(parser->arena, function);
}

/* exception-specification = "noexcept" ["(" condition ")"] | "throw" "(" [types] ")"
 *
 * The condition may name members that are declared further on [class.mem], so it is read later. */
static ExceptionSpecification *parse_exception_specification(Parser *parser)
{
    if (!at(parser, "noexcept") && !at(parser, "throw"))
        return NULL;
    ExceptionSpecification *specification = arena_new(parser->arena, ExceptionSpecification);
    bool is_modern = token_is(parser_advance(parser), "noexcept");
    specification->is_noexcept = is_modern || token_is(peek(parser), ")");
    if (is_modern && at(parser, "("))
        specification->condition = (Deferred){.token = peek(parser), .scope = parser->at.scope};
    if (at(parser, "("))
        parser->at.token = token_after_group(parser, parser->at.token);
    return specification;
}

/* function-suffix = "(" formals ")" qualifiers [exception-specification] ["->" type] */
Type *parse_function_suffix(Parser *parser, Type *result, Declarator *declarator)
{
    struct Type function = {.kind = TYPE_FUNCTION, .target = result};
    Span start = here(parser);
    declarator->formals = (Formals){0};
    parser_expect(parser, "(");
    scope_enter(parser);
    parse_formals(parser, declarator, &function);
    parser->at.auto_count = 0;
    declarator->this_qualifiers = parse_qualifiers(parser);
    if (at(parser, "&") || at(parser, "&&"))
        parser_unsupported(parser, here(parser),
                           "'&' after a method's parameters is not supported");
    declarator->is_mutable = take(parser, "mutable");
    take(parser, "constexpr");
    function.exceptions = parse_exception_specification(parser);
    parse_attributes(parser, &declarator->attributes);
    if (result->kind == TYPE_AUTO && take(parser, "->"))
        function.target = parse_type(parser);
    scope_leave(parser);
    if (function.target->kind == TYPE_ARRAY || function.target->kind == TYPE_FUNCTION)
        parser_fail(parser, start, "a function cannot return an array or a function");
    return type_checked(parser, type_new(parser->arena, function), start);
}

static int64_t parse_array_count(Parser *parser, Declarator *declarator)
{
    Node *count = convert_to_operand(parser, parse_enclosed(parser, "]"));
    if (!type_is_integer(count->type))
        parser_fail(parser, count->span, "the size of an array must be an integer, not '%s'",
                    spell(parser, count->type));
    if (declarator && declarator->allows_run_time_count) {
        arena_push(parser->arena, &declarator->counts, count);
        if (!evaluate_constant(parser, count)) {
            declarator->has_run_time_count = true;
            return 1; /* Stands in until the variable is allocated. */
        }
    }
    if (parser->at.routine && parser->at.routine->sides == ON_HOST &&
        !evaluate_constant(parser, count))
        parser_unsupported(parser, count->span, "a run-time size in such a place is not supported");
    if (declarator && declarator->attributes.is_shared && !evaluate_constant(parser, count))
        parser_fail(parser, count->span,
                    "the size of a __shared__ array must be a constant; for one that the launch "
                    "gives, write 'extern __shared__' and leave [] empty");
    int64_t value = constant_integer(require_constant(parser, count, NEEDED_FOR_ARRAY_SIZE));
    if (value < 0)
        parser_fail(parser, count->span, "the size of an array cannot be negative");
    return value;
}

/* array-suffix = "[" [expression] "]" [array-suffix] */
Type *parse_array_suffix(Parser *parser, Type *element, Declarator *declarator)
{
    Span start = here(parser);
    struct Type array = {.kind = TYPE_ARRAY, .count = NONE};
    parser_descend(parser);
    parser_expect(parser, "[");
    if (at(parser, "]") || (array.bound = parse_dependent_value(parser, false)))
        parser_expect(parser, "]");
    else
        array.count = parse_array_count(parser, declarator);
    /* `int a[2][3]` is 2 arrays of 3, so the later suffix makes the element. */
    if (at(parser, "["))
        element = parse_array_suffix(parser, element, declarator);
    parser_ascend(parser);
    if (element->kind == TYPE_ARRAY && element->count == NONE && !element->bound)
        parser_fail(parser, start, "every dimension of an array but the first needs a size");
    if (type_is_reference(element) || element->kind == TYPE_FUNCTION || element->kind == TYPE_AUTO)
        parser_fail(parser, start, "there are no arrays of '%s'", spell(parser, element));
    if (!element->is_dependent) {
        if (array.count == NONE && element->kind == TYPE_RECORD &&
            !type_is_complete(parser, element) && element->record->state == RECORD_DECLARED)
            parser_unsupported(
                parser, start,
                "define '%s' first: an array of a class that is only declared is not supported",
                spell(parser, element));
        type_require_complete(parser, element, start);
        if (array.count > (int64_t)(MAX_OBJECT_BYTES / MAXIMUM(type_size(element), 1)))
            parser_fail(parser, parser_span_from(parser, start),
                        "this array takes 2 GiB or more; allocate it with malloc or cudaMalloc");
    }
    array.target = element;
    array.qualifiers = element->qualifiers;
    return type_checked(parser, type_new(parser->arena, array), start);
}

/* After a name, "(" may instead start a constructor's arguments: `dim3 block(16, 16)`. */
static bool at_formals(Parser *parser, Type *result, const Declarator *declarator)
{
    if (!at(parser, "("))
        return false;
    const Token *next = peek(parser);
    const Entities *found = &declarator->name.found;
    if (declarator->name.qualifier && found->count && found->items[0]->kind == ENTITY_OBJECT)
        return false;
    bool in_class =
        !declarator->name.qualifier && scope_declaring(parser->at.scope)->kind == SCOPE_CLASS;
    if (!declarator->name.text || result->kind == TYPE_VOID || token_is(next, ")") ||
        token_is(next, "...") || in_class || parser->at.scope->kind == SCOPE_TEMPLATE ||
        parser_at_parenthesised_type(parser))
        return true;
    if (parser_at_vexing_formals(parser)) {
        if (parser->at.routine)
            parser_warn(parser, declarator->name.span,
                        "this declares '%s' as a function; for a variable, write { } in place of "
                        "the outer ( )",
                        declarator->name.text);
        return true;
    }
    /* With an unknown type inside, what follows tells a function. */
    return !parser->at.routine &&
           (token_is(token_after_group(parser, parser->at.token), "{") ||
            (next->kind == TOKEN_NAME &&
             (next[1].kind == TOKEN_NAME ||
              (token_is(next + 1, "*") && !scope_find_first(parser, next->text)))));
}

static Type *parse_suffix(Parser *parser, Type *type, Declarator *declarator)
{
    if (at(parser, "[") && !token_is(peek(parser), "["))
        return parse_array_suffix(parser, type, declarator);
    return at_formals(parser, type, declarator) ? parse_function_suffix(parser, type, declarator)
                                                : type;
}

/* True at the "(" of `int (*rows)[4]` or `int (x)`, and false at that of `int (float)`. */
static bool at_inner_declarator(Parser *parser)
{
    const Token *next = peek(parser);
    if (!at(parser, "("))
        return false;
    const Keyword *keyword = keyword_of(next);
    if (token_is(next, "*") || token_is(next, "&") || token_is(next, "&&") || token_is(next, "(") ||
        (keyword && keyword->kind == KEYWORD_ATTRIBUTE && keyword->value == ATTRIBUTE_GNU))
        return true;
    if (!token_is_identifier(next))
        return false;
    if (token_is(next + 1, "::") && token_is(next + 2, "*"))
        parser_unsupported(parser, next->span, "pointers to members are not supported");
    return token_is(next + 1, ")") && !parser_at_parenthesised_type(parser);
}

/* declarator = pointers ("(" declarator ")" | [name]) [suffix]
 * The suffix applies before what is in the parentheses, so those are read last. */
static Type *parse_around_name(Parser *parser, Type *type, Declarator *declarator)
{
    parse_attributes(parser, &declarator->attributes);
    type = parse_pointers(parser, type);
    parse_attributes(parser, &declarator->attributes);
    declarator->is_pack |= take(parser, "...");
    bool is_inner = at_inner_declarator(parser);
    bool is_bare_name = is_inner && token_is_identifier(peek(parser)) && take(parser, "(");
    if (is_inner && !is_bare_name) {
        const Token *inner = peek(parser);
        parser->at.token = token_after_group(parser, parser->at.token);
        type = parse_suffix(parser, type, &(Declarator){0});
        const Token *end = parser->at.token;
        parser->at.token = inner;
        parser_descend(parser);
        type = parse_around_name(parser, type, declarator);
        parser_ascend(parser);
        parser_expect(parser, ")");
        parser->at.token = end;
        return type;
    }
    declarator->name.span = here(parser);
    if (parser_at_name(parser) || at(parser, "~"))
        declarator->name = parse_name(parser, NULL);
    if (declarator->name.text && !declarator->name.found.count && at(parser, "<"))
        name_fail_undeclared(parser, &declarator->name);
    if (is_bare_name)
        parser_expect(parser, ")");
    if (at(parser, "["))
        parse_attributes(parser, &declarator->attributes);
    if (declarator->name.conversion)
        type = declarator->name.conversion;
    /* After `S::f`, the parameters see the members of S. */
    if (declarator->name.qualifier)
        parser->at.scope = scope_rebase(parser, parser->at.scope, declarator->name.qualifier);
    return parse_suffix(parser, type, declarator);
}

void parse_declarator(Parser *parser, const Specifiers *specifiers, Declarator *declarator)
{
    Scope *outer = parser->at.scope;
    Type *type = specifiers->type ? specifiers->type : type_basic(TYPE_VOID);
    declarator->attributes = specifiers->attributes;
    declarator->type = parse_around_name(parser, type, declarator);
    parse_attributes(parser, &declarator->attributes);
    declarator->scope = parser->at.scope;
    parser->at.scope = outer;
}

Type *parse_type(Parser *parser)
{
    Specifiers specifiers = parse_specifiers(parser);
    if (!specifiers.type)
        fail_expecting(parser, EXPECTED_TYPE);
    Declarator declarator = {0};
    parse_declarator(parser, &specifiers, &declarator);
    if (declarator.name.text)
        parser_fail(parser, declarator.name.span, "expected only a type here, without '%s'",
                    declarator.name.text);
    if (declarator.is_pack && parser->at.in_pattern && parser->at.pack_index == NONE)
        return type_new(parser->arena,
                        (struct Type){.kind = TYPE_EXPANSION, .target = declarator.type});
    return declarator.type;
}

static void skip_member_initialisers(Parser *parser)
{
    do {
        while (!at(parser, "(") && !at(parser, "{") && !at(parser, ";") && !at(parser, ""))
            parser_advance(parser);
        parser->at.token = token_after_group(parser, parser->at.token);
    } while (take(parser, ","));
}

/* body = "=" ("0" | "default" ";" | "delete" ";")
 *      | ["try"] [":" member-initialisers] block {handler} */
bool routine_take_body(Parser *parser, Routine *routine)
{
    while (at(parser, "override") || at(parser, "final"))
        routine->must_override |= token_is(parser_advance(parser), "override");
    if (routine->has_this && at(parser, "=") && token_is(peek(parser), "0")) {
        routine->is_pure = true;
        parser->at.token += 2;
        return false;
    }
    if (take(parser, "=")) {
        routine->is_deleted = take(parser, "delete");
        if (!routine->is_deleted) {
            parser_expect(parser, "default");
            if (!routine->has_this ||
                (routine->role == ROLE_FUNCTION && !string_equal(routine->name, "operator=")))
                parser_fail(parser, routine->span, "'%s' has no default definition", routine->name);
            routine->is_generated = routine->is_constexpr = true;
            routine->sides = ON_BOTH;
        }
        parser_expect(parser, ";");
        return true;
    }
    if (!at(parser, "{") && !at(parser, "try") &&
        !(at(parser, ":") && routine->role == ROLE_CONSTRUCTOR))
        return false;
    routine->source.token = parser->at.token;
    bool has_handlers = take(parser, "try");
    if (take(parser, ":"))
        skip_member_initialisers(parser);
    if (!at(parser, "{"))
        fail_expecting_token(parser, "{");
    parser->at.token = token_after_group(parser, parser->at.token);
    while (has_handlers && take(parser, "catch"))
        parser->at.token = token_after_group(parser, token_after_group(parser, parser->at.token));
    return true;
}
