/* The smallest expressions: literals, names, and casts that start with a word. */
#include "compiler/frontend/parser.h"

/* The preprocessor has reported it. */
static _Noreturn void fail_literal(Parser *parser, const Token *token)
{
    parser_limit(parser, token->span, "this literal is malformed");
}

/* The first type that holds the value, of those that the suffix and the base allow. */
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

/* A user-defined literal: `100ms` calls operator""ms. */
static Node *call_suffix(Parser *parser, const char *suffix, Nodes arguments, Span span)
{
    Name name = {arena_format(parser->arena, "operator\"\"%s", suffix), span};
    name.found = scope_find(parser, name.text);
    if (!name.found.count && map_get(&parser->skipped, suffix))
        parser_raise(parser, map_get(&parser->skipped, suffix));
    if (!name.found.count)
        parser_fail(parser, span, "the suffix '%s' is not declared%s", suffix,
                    suffix[0] == '_'
                        ? ""
                        : "; is 'using namespace std::literals;', or its header, missing?");
    Call call = {&name, name.found, .arguments = arguments, .span = span};
    Routine *routine = overload_resolve(parser, &call);
    if (!routine->type->list.count ||
        !type_equal(routine->type->list.items[0], arguments.items[0]->type))
        parser_unsupported(parser, span, "this kind of user-defined literal is");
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
        parser_unsupported(parser, token->span, "long double is");
    Node *node = node_new(parser, NODE_CONSTANT, type_basic(TYPE_DOUBLE), token->span);
    memcpy(&node->bits, &number.floating, sizeof node->bits);
    return number.has_float_suffix ? node_convert(parser, node, type_basic(TYPE_FLOAT)) : node;
}

static Node *parse_number(Parser *parser)
{
    Token token = *parser_advance(parser);
    const char *suffix = user_suffix(&token);
    if (!suffix)
        return build_number(parser, &token);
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
    return node_integer(parser, type_basic(fits ? TYPE_CHAR : TYPE_INT), value, token->span);
}

const char *parse_string(Parser *parser, size_t *length)
{
    if (parser->at.token->kind != TOKEN_STRING)
        parser_expected(parser, "a string");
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

static Node *special_value(Parser *parser, const char *name, Type *type, Span span)
{
    int special = 0;
    while (special < SPECIAL_CLOCK && !string_equal(special_name(special), name))
        special++;
    bool is_wide = special >= SPECIAL_ACTIVE_MASK;
    Node *node = node_new(parser, NODE_SPECIAL,
                          type_basic(is_wide ? TYPE_UNSIGNED_LONG : TYPE_UNSIGNED), span);
    node->variant = special;
    node->text = name;
    return node_convert(parser, node, type);
}

/* threadIdx is a struct made on the spot. Naming one of its members keeps only that one. */
static Node *build_special(Parser *parser, const Object *object, Span span)
{
    const Routine *routine = parser->at.routine;
    if (routine && routine->sides == ON_HOST && !parser->at.unevaluated && !span_is_system(span))
        parser_fail(parser, span,
                    "'%s' exists only on the GPU, and '%s' runs on the host; is "
                    "__global__ or __device__ missing?",
                    object->name, routine->name);
    if (object->type->kind != TYPE_RECORD)
        return special_value(parser, object->special, object->type, span);
    Node *whole = node_new(parser, NODE_AGGREGATE, object->type, span);
    whole->text = object->name;
    array_each (member, &object->type->record->members) {
        const char *name = arena_format(parser->arena, "%s.%s", object->special, (*member)->name);
        aggregate_add(parser, whole, (*member)->offset, *member,
                      special_value(parser, name, (*member)->type, span));
    }
    return whole;
}

static Node *build_variable(Parser *parser, Object *object, Span span)
{
    if (object->special)
        return build_special(parser, object, span);
    if (object->failure)
        parser_raise(parser, object->failure);
    if (type_has_auto(object->type))
        parser_fail(parser, span, "'%s' is used in its own initial value", object->name);
    Node *node = node_object(parser, object, span);
    if (parser->at.unevaluated)
        return node;
    object->is_referenced = true;
    object->mentions++;
    if (object->is_static || object->owner == parser->at.routine)
        return node;
    if (!object->constant)
        parser_fail(parser, span,
                    "'%s' belongs to the enclosing function; a lambda must capture it, "
                    "as in [=] or [&]",
                    object->name);
    return node_value(parser, node);
}

Node *build_this(Parser *parser, Span span)
{
    Entity *entity = scope_find_first(parser, "this");
    if (!entity)
        parser_fail(parser, span,
                    "there is no object here: 'this' and members need a method that is not static");
    return node_value(parser, build_entity(parser, entity, span));
}

static Node *build_own_member(Parser *parser, const Entity *entity, Span span)
{
    Node *pointer;
    if (entity->kind == ENTITY_CAPTURE && parser->at.routine &&
        parser->at.routine->owner == entity->type->record)
        pointer = node_value(parser, node_object(parser, parser->at.routine->this_object, span));
    else if (parser->at.unevaluated)
        pointer = node_integer(
            parser, type_pointer(parser->arena, entity->owner ? entity->owner->type : entity->type),
            0, span);
    else if (entity->kind == ENTITY_CAPTURE)
        parser_fail(parser, span, "this lambda must capture '%s' too", entity->name);
    else
        pointer = build_this(parser, span);
    if (entity->kind == ENTITY_MEMBER && entity->owner &&
        type_base_distance(pointer->type->target, entity->owner->type) == NONE)
        parser_fail(parser, span, "'%s' needs an object of type '%s'", entity->name,
                    entity->owner->full_name);
    return node_member(parser, node_dereference(parser, pointer), entity->member);
}

/* A template's argument that is the address of a function or a variable. */
static Node *build_address_value(Parser *parser, const Storage *storage, Type *type, Span span)
{
    Node *place = storage->routine  ? node_routine(parser, storage->routine, span)
                  : storage->object ? node_object(parser, storage->object, span)
                                    : node_copy(parser, storage->string);
    return node_wrap(parser, NODE_ADDRESS, type, place);
}

static Node *build_value(Parser *parser, Type *value, Span span)
{
    if (value->kind != TYPE_VALUE)
        parser_unsupported(parser, span, "a template parameter in this place is");
    const Storage *storage = value->target->kind == TYPE_POINTER
                                 ? storage_at(parser->unit, (uint64_t)value->count)
                                 : NULL;
    if (storage && (storage->routine || storage->object || storage->string))
        return build_address_value(parser, storage, value->target, span);
    return node_integer(parser, value->target, value->count, span);
}

Node *build_entity(Parser *parser, Entity *entity, Span span)
{
    entity_check_use(parser, entity, span);
    switch (entity->kind) {
    case ENTITY_OBJECT:
        if (entity->owner && entity->object->is_extern)
            instantiate_outside_members(parser, entity->owner);
        return build_variable(parser, entity->object, span);
    case ENTITY_VALUE: return build_value(parser, entity->type, span);
    case ENTITY_MEMBER:
    case ENTITY_CAPTURE: return build_own_member(parser, entity, span);
    case ENTITY_PACK:
        parser_fail(parser, span, "the pack '%s' must be expanded with '...'", entity->name);
    case ENTITY_NAMESPACE:
        parser_fail(parser, span, "'%s' is a namespace; '::' should follow it", entity->name);
    default: parser_fail(parser, span, "'%s' is a type, but a value is needed here", entity->name);
    }
}

/* A call may still find a function through its arguments' namespaces. */
static Node *parse_named(Parser *parser)
{
    Name name = parse_name(parser, NULL);
    if (!name.found.count && (name.qualifier || !at(parser, "(")))
        name_fail_undeclared(parser, &name);
    if (!name.found.count || entity_is_function(name.found.items[0])) {
        Node *node = node_new(parser, NODE_OVERLOADS, type_basic(TYPE_UNTYPED), name.span);
        node->category = CATEGORY_LVALUE;
        node->name = arena_copy(parser->arena, &name, sizeof name);
        return node;
    }
    Template *template = name.found.items[0]->template;
    if (template && template->kind == TEMPLATE_VARIABLE)
        return build_variable(
            parser, instantiate_variable(parser, template, &name.arguments, name.span), name.span);
    return build_entity(parser, name.found.items[0], name.span);
}

/* construction = simple-type ("(" arguments ")" | braces) */
static Node *parse_construction(Parser *parser)
{
    Span start = here(parser);
    Type *type = parse_simple_type(parser);
    Node *node;
    if (at(parser, "{")) {
        node = initialise_from_braces(parser, type, parse_initialiser(parser), true);
    } else if (take(parser, "(")) {
        Nodes arguments = parse_arguments(parser, ")");
        Span span = parser_span_from(parser, start);
        node = arguments.count == 1 ? build_cast(parser, NULL, type, arguments.items[0], span)
                                    : initialise_directly(parser, type, arguments, span);
    } else {
        parser_fail(parser, parser_span_from(parser, start),
                    "'%s' is a type, but a value is needed here", spell(parser, type));
    }
    return node;
}

/* named-cast = keyword "<" type ">" "(" expression ")" */
static Node *parse_named_cast(Parser *parser)
{
    const Token *keyword = parser_advance(parser);
    parser_expect(parser, "<");
    Type *type = parse_type(parser);
    parser_close_angle(parser);
    parser_expect(parser, "(");
    Node *operand = parse_enclosed(parser, ")");
    return build_cast(parser, keyword->text, type, operand,
                      parser_span_from(parser, keyword->span));
}

static Node *parse_parenthesised(Parser *parser)
{
    Node *node =
        token_is(peek(parser), "{") ? parse_statement_expression(parser) : parse_fold(parser);
    if (node)
        return node;
    Span start = parser_advance(parser)->span;
    node = parse_enclosed(parser, ")");
    node->is_parenthesised = true;
    node->span = parser_span_from(parser, start);
    return node;
}

static Node *parse_word(Parser *parser)
{
    Span span = here(parser);
    if (at(parser, "true") || at(parser, "false"))
        return node_integer(parser, type_basic(TYPE_BOOL), token_is(parser_advance(parser), "true"),
                            span);
    if (take(parser, "nullptr"))
        return node_integer(parser, type_basic(TYPE_NULLPTR), 0, span);
    if (take(parser, "this"))
        return build_this(parser, span);
    if (at(parser, "static_cast") || at(parser, "reinterpret_cast") || at(parser, "const_cast"))
        return parse_named_cast(parser);
    Node *builtin = parse_builtin(parser);
    if (builtin)
        return builtin;
    const Keyword *keyword = keyword_of(parser, parser->at.token);
    if (keyword ? keyword->kind == KEYWORD_TYPE || keyword->kind == KEYWORD_TYPE_FORM
                : parser_at_specifier(parser))
        return parse_construction(parser);
    if (!parser_at_name(parser))
        parser_expected(parser, "an expression");
    return parse_named(parser);
}

Node *parse_primary(Parser *parser)
{
    Span start = here(parser);
    switch (parser->at.token->kind) {
    case TOKEN_NUMBER: return parse_number(parser);
    case TOKEN_CHARACTER: return parse_character(parser);
    case TOKEN_STRING: {
        size_t length;
        const char *bytes = parse_string(parser, &length);
        Node *string = node_string(parser, bytes, length, parser_span_from(parser, start));
        if (parser->at.token->kind != TOKEN_NAME || parser->at.token->follows_space ||
            !words_include("s sv _*", parser->at.token->text))
            return string;
        if (at(parser, "sv"))
            parser_unsupported(parser, here(parser), "std::string_view is");
        return call_suffix(
            parser, parser_advance(parser)->text,
            nodes_of(parser, node_value(parser, string), node_size(parser, length, start)),
            string->span);
    }
    default: break;
    }
    if (at(parser, "("))
        return parse_parenthesised(parser);
    return at(parser, "[") ? parse_lambda(parser) : parse_word(parser);
}
