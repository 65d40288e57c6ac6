/* The few functions and names that a header cannot define, since they need the compiler's eyes. */
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/function_name.h"

static Node *parse_function_name(Parser *parser, Span span)
{
    const char *name = parser->at.routine ? plain_function_name(parser, parser->at.routine) : "";
    return node_string(parser, name, strlen(name), span);
}

static Node *parse_pretty_name(Parser *parser, Span span)
{
    const char *name =
        parser->at.routine ? pretty_function_name(parser, parser->at.routine) : "top level";
    return node_string(parser, name, strlen(name), span);
}

/* "(" type "," member {"." member | "[" index "]"} ")"
 *
 * The offset is the address that the member would have in an object at address 0. */
static Node *parse_offsetof(Parser *parser, Span span)
{
    parser_expect(parser, "(");
    Type *type = parse_type(parser);
    parser_expect(parser, ",");
    if (type->kind != TYPE_RECORD)
        parser_fail(parser, span, "'%s' has no members", spell(parser, type));
    type_require_complete(parser, type, span);
    Node *object =
        node_dereference(parser, node_integer(parser, type_pointer(parser->arena, type), 0, span));
    QualifiedName name = parse_name(parser, type->record->scope);
    Node *member = parse_postfix(parser, build_member(parser, object, &name));
    parser_expect(parser, ")");
    /* A class's own operator& has no say. */
    Node *address = member->type->kind == TYPE_RECORD ? node_address(parser, member)
                                                      : build_unary(parser, "&", member, span);
    return require_constant(parser, node_convert(parser, address, type_basic(TYPE_UNSIGNED_LONG)),
                            NEEDED_FOR_OFFSET);
}

static Node *parse_va_start(Parser *parser, Span span)
{
    parser_expect(parser, "(");
    Nodes arguments = parse_arguments(parser, ")");
    if (!arguments.count || !parser->at.routine || !parser->at.routine->rest_object)
        parser_fail(parser, span, "va_start needs a list, and a function that takes '...'");
    return build_assignment(parser, "=", arguments.items[0],
                            node_object(parser, parser->at.routine->rest_object, span));
}

/* *(type *)((list += 8) - 8), since a call puts each variadic argument in a cell of 8 bytes. */
static Node *parse_va_arg(Parser *parser, Span span)
{
    parser_expect(parser, "(");
    Node *list = parse_assignment(parser);
    parser_expect(parser, ",");
    Type *type = parse_type(parser);
    parser_expect(parser, ")");
    if (type->kind == TYPE_RECORD)
        parser_unsupported(parser, span, "passing a class through '...' is not supported");
    if (!type_is_scalar(type) || type_is_reference(type) || type->kind == TYPE_FLOAT)
        parser_fail(parser, span, "a '%s' is never passed through '...'", spell(parser, type));
    Node *cell = node_size(parser, sizeof(uint64_t), span);
    Node *address = build_binary(parser, "-", build_assignment(parser, "+=", list, cell), cell);
    address = build_cast(parser, NULL, type_pointer(parser->arena, type), address, span);
    return node_value(parser, node_dereference(parser, address));
}

/* __builtin_expect is only a hint, so it is its first argument. */
static Node *parse_expect(Parser *parser, Span span)
{
    parser_expect(parser, "(");
    Nodes arguments = parse_arguments(parser, ")");
    if (arguments.count != 2)
        parser_fail(parser, span, "__builtin_expect takes 2 arguments");
    return convert_implicitly(parser, arguments.items[0], type_basic(TYPE_LONG));
}

/* What <type_traits> cannot work out by specialisation. */
static Node *parse_trait(Parser *parser, Span span)
{
    const Token *trait = parser->at.token - 1;
    parser_expect(parser, "(");
    Type *type = parse_type(parser);
    Type *other = take(parser, ",") ? parse_type(parser) : NULL;
    parser_expect(parser, ")");
    bool is_class = type->kind == TYPE_RECORD && !type->record->is_union;
    bool holds = token_is(trait, "__is_same")   ? type_equal(type, other)
                 : token_is(trait, "__is_enum") ? type->kind == TYPE_ENUM
                 : token_is(trait, "__is_class")
                     ? is_class
                     : type_is_complete(parser, type) && type_is_plain(type);
    return node_integer(parser, type_basic(TYPE_BOOL), holds, span);
}

Node *parse_builtin(Parser *parser)
{
    static const struct {
        const char *name;
        Node *(*parse)(Parser *parser, Span span);
    } builtins[] = {
        {"__func__", parse_function_name},
        {"__FUNCTION__", parse_function_name},
        {"__PRETTY_FUNCTION__", parse_pretty_name},

        {"__builtin_offsetof", parse_offsetof},
        {"__builtin_va_start", parse_va_start},
        {"__builtin_va_arg", parse_va_arg},
        {"__builtin_expect", parse_expect},
        {"__is_same", parse_trait},
        {"__is_enum", parse_trait},
        {"__is_class", parse_trait},
        {"__is_trivially_copyable", parse_trait},
    };
    for (int i = 0; i < COUNT_OF(builtins); i++)
        if (at(parser, builtins[i].name))
            return builtins[i].parse(parser, parser_advance(parser)->span);
    return NULL;
}
