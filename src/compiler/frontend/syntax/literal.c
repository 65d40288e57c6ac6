/* Numbers, characters and strings [lex.literal]. The preprocessor knows their values; this gives
 * them types. */
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/skipped.h"

/* The preprocessor has reported it. */
static _Noreturn void fail_literal(Parser *parser, const Token *token)
{
    parser_limit(parser, token->span, "this literal is malformed");
}

/* The first type that holds the value, of those that the suffix and the base allow [lex.icon]. */
static Type *integer_type(const Number *number)
{
    TypeKind kind = TYPE_INT + 2 * MINIMUM(number->long_suffixes, 2);
    for (; kind < TYPE_UNSIGNED_LONG_LONG; kind++) {
        bool is_signed = value_is_signed(type_stored_as(type_basic(kind)));
        bool is_allowed = is_signed ? !number->has_unsigned_suffix
                                    : number->has_unsigned_suffix || !number->is_decimal;
        int bits = 8 * (int)type_size(type_basic(kind)) - is_signed;
        if (is_allowed && (bits == 64 || number->integer >> bits == 0))
            break;
    }
    return type_basic(kind);
}

/* A user-defined literal [lex.ext]: `100ms` calls operator""ms. */
static Node *call_suffix(Parser *parser, const char *suffix, Nodes arguments, Span span)
{
    QualifiedName name = {.text = arena_format(parser->arena, "operator\"\"%s", suffix),
                          .span = span};
    name.found = scope_find(parser, name.text);
    if (!name.found.count)
        skipped_check_name(parser, suffix);
    if (!name.found.count)
        parser_fail(parser, span,
                    suffix[0] == '_' ? "the suffix '%s' is not declared"
                                     : "the suffix '%s' is not declared; is 'using namespace "
                                       "std::literals;', or its header, missing?",
                    suffix);
    OverloadCall call = {
        .name = &name, .candidates = name.found, .arguments = arguments, .span = span};
    Routine *routine = overload_choose(parser, &call);
    if (!routine || !routine->type->list.count ||
        !type_equal(routine->type->list.items[0], arguments.items[0]->type))
        parser_unsupported(parser, span, "this kind of user-defined literal is not supported");
    overload_check(parser, &call, routine);
    return build_routine_call(parser, routine, NULL, &arguments, span);
}

/* NULL where the number has none but the language's own. */
static const char *user_suffix(const Token *token)
{
    const char *rest = token->text + strspn(token->text, "0123456789.'");
    return words_include("ns us ms s min h", rest) ? rest : strchr(rest, '_');
}

static Node *build_number(Parser *parser, const Token *token)
{
    Number number = {0};
    if (!literal_number(token, &number, parser->diagnostics))
        fail_literal(parser, token);
    if (!number.is_floating)
        return node_integer(parser, integer_type(&number), (int64_t)number.integer, token->span);
    if (number.long_suffixes)
        parser_unsupported(parser, token->span, "long double is not supported");
    Node *node = node_new(parser, NODE_CONSTANT, type_basic(TYPE_DOUBLE), token->span);
    memcpy(&node->bits, &number.floating, sizeof node->bits);
    return number.has_float_suffix ? node_convert(parser, node, type_basic(TYPE_FLOAT)) : node;
}

/* A raw literal operator takes the digits as text, so they need not fit in any type. */
static void refuse_raw_operator(Parser *parser, const char *suffix, Span span)
{
    Entities found = scope_find(parser, arena_format(parser->arena, "operator\"\"%s", suffix));
    bool is_raw = false;
    array_each (entity, &found) {
        const Types *list = &entity_signature(*entity)->type->list;
        if (list->count == 1 && type_is_arithmetic(list->items[0]))
            return;
        is_raw |= list->count < 2;
    }
    if (is_raw)
        parser_unsupported(parser, span, "raw literal operators are not supported");
}

static Node *parse_number(Parser *parser)
{
    Token token = *parser_advance(parser);
    const char *suffix = user_suffix(&token);
    if (!suffix)
        return build_number(parser, &token);
    refuse_raw_operator(parser, suffix, token.span);
    token.text = arena_substring(parser->arena, token.text, (size_t)(suffix - token.text));
    Node *value = build_number(parser, &token);
    if (!type_is_floating(value->type))
        value = node_convert(parser, value, type_basic(TYPE_UNSIGNED_LONG_LONG));
    return call_suffix(parser, suffix, nodes_of(parser, value, NULL), token.span);
}

static Node *parse_character(Parser *parser)
{
    const Token *token = parser_advance(parser);
    int64_t value = 0;
    if (!literal_character(token, &value, parser->diagnostics))
        fail_literal(parser, token);
    bool fits = value >= INT8_MIN && value <= UINT8_MAX;
    Node *character =
        node_integer(parser, type_basic(fits ? TYPE_CHAR : TYPE_INT), value, token->span);
    if (parser->at.token->text[0] != '_' || parser->at.token->follows_space)
        return character;
    return call_suffix(parser, parser_advance(parser)->text, nodes_of(parser, character, NULL),
                       token->span);
}

/* Neighbouring literals are joined after their escapes are read, so "\xA" "B" is two characters
 * [lex.string]. */
const char *parse_string(Parser *parser, size_t *length)
{
    if (parser->at.token->kind != TOKEN_STRING)
        fail_expecting(parser, EXPECTED_STRING);
    Text text = {0};
    bool is_valid = true;
    while (is_valid && parser->at.token->kind == TOKEN_STRING)
        is_valid = literal_string(parser_advance(parser), &text, parser->diagnostics);
    const char *bytes = arena_copy(parser->arena, text_string(&text), text.length + 1);
    if (length)
        *length = text.length;
    text_free(&text);
    if (!is_valid)
        fail_literal(parser, parser->at.token - 1);
    return bytes;
}

static Node *parse_string_literal(Parser *parser)
{
    Span start = here(parser);
    size_t length;
    const char *bytes = parse_string(parser, &length);
    Node *string = node_string(parser, bytes, length, parser_span_from(parser, start));
    if (parser->at.token->kind != TOKEN_NAME || parser->at.token->follows_space ||
        !words_include("s sv _*", parser->at.token->text))
        return string;
    return call_suffix(
        parser, parser_advance(parser)->text,
        nodes_of(parser, node_value(parser, string), node_size(parser, length, start)),
        string->span);
}

Node *parse_literal(Parser *parser)
{
    switch (parser->at.token->kind) {
    case TOKEN_NUMBER: return parse_number(parser);
    case TOKEN_CHARACTER: return parse_character(parser);
    case TOKEN_STRING: return parse_string_literal(parser);
    default: return NULL;
    }
}
