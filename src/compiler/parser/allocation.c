/* new and delete, as calls of malloc and free around constructors and destructors.
 * An array whose elements have a destructor keeps its length just before its first element. */
#include "compiler/parser/parser.h"

/* Room for the length that keeps the elements as aligned as malloc leaves them. */
enum { LENGTH_HEADER_BYTES = 16 };

static Node *moved_by(Parser *parser, Node *pointer, int bytes, Type *target)
{
    Node *start = node_convert(parser, pointer, type_pointer(parser->arena, type_basic(TYPE_CHAR)));
    Node *moved = node_offset(parser, start,
                              node_integer(parser, type_basic(TYPE_INT), bytes, pointer->span), 1);
    return node_convert(parser, moved, type_pointer(parser->arena, target));
}

static Node *length_of(Parser *parser, Node *elements)
{
    return node_dereference(
        parser, moved_by(parser, elements, -(int)sizeof(uint64_t), type_basic(TYPE_UNSIGNED_LONG)));
}

/* Calls the class's own `operator new` or the like, else the user's global one, else `fallback`.
 * `type` may be NULL. */
static Node *call_allocator(Parser *parser, Type *type, const char *text, const char *fallback,
                            Node *argument)
{
    Name name = {text, argument->span};
    if (type && type->kind == TYPE_RECORD)
        name.found = scope_find_inside(parser, type->record->scope, text);
    if (!name.found.count && parser->at.routine && parser->at.routine->sides == ON_HOST)
        name.found = scope_find_inside(parser, parser->global, text);
    if (!name.found.count && string_ends_with(text, "[]"))
        return call_allocator(parser, NULL, arena_substring(parser->arena, text, strlen(text) - 2),
                              fallback, argument);
    Nodes arguments = nodes_of(parser, argument, NULL);
    if (!name.found.count)
        return build_library_call(parser, fallback, arguments, name.span);
    Call call = {&name, name.found, .arguments = arguments, .span = name.span};
    if (!overload_choose(parser, &call))
        parser_unsupported(parser, name.span,
                           arena_format(parser->arena, "an %s with more parameters is", text));
    return build_routine_call(parser, overload_resolve(parser, &call), NULL, &arguments, name.span);
}

static bool has_own(Parser *parser, Type *type, const char *text)
{
    return type->kind == TYPE_RECORD && scope_find_inside(parser, type->record->scope, text).count;
}

/* A pointer to room for `count` elements, with the length before them if delete will need it. */
static Node *allocate_elements(Parser *parser, Node *steps, Type *element, Node *count, Span span)
{
    int header = type_needs_destruction(element) ? LENGTH_HEADER_BYTES : 0;
    Node *size = build_binary(parser, "*", count, node_size(parser, type_size(element), span));
    if (header)
        size = build_binary(parser, "+", size, node_size(parser, (uint64_t)header, span));
    Node *memory = call_allocator(parser, element, "operator new[]", "malloc", size);
    memory = header ? moved_by(parser, memory, header, element)
                    : node_convert(parser, memory, type_pointer(parser->arena, element));
    Node *pointer = node_remember(parser, steps, memory);
    if (header)
        node_append(parser, steps, node_initialise(parser, length_of(parser, pointer), count));
    return pointer;
}

/* `memory` is the address given to a placement new, or NULL. */
static Node *new_array(Parser *parser, Node *steps, Type *element, Node *count, Node *memory,
                       Span span)
{
    count = node_remember(parser, steps,
                          convert_implicitly(parser, count, type_basic(TYPE_UNSIGNED_LONG)));
    Node *values = at(parser, "{")
                       ? parse_initialiser_for(parser, type_array(parser->arena, element, NONE))
                       : NULL;
    bool is_zeroed = values || (at(parser, "(") && token_is(peek(parser), ")"));
    if (is_zeroed && !values)
        parser->at.token += 2;
    Node *pointer =
        memory ? node_remember(parser, steps,
                               node_convert(parser, memory, type_pointer(parser->arena, element)))
               : allocate_elements(parser, steps, element, count, span);

    Node *rest = pointer;
    if (values) {
        Node *given = node_size(parser, (uint64_t)values->type->count, span);
        node_append(parser, steps,
                    node_initialise(parser,
                                    node_wrap(parser, NODE_DEREFERENCE, values->type, pointer),
                                    values));
        rest = node_offset(parser, pointer, given, 1);
        count = build_binary(parser, "-", count, given);
    }
    bool is_needed = !values || element->kind != TYPE_RECORD || type_has_default(parser, element);
    Node *each = !is_needed  ? NULL
                 : is_zeroed ? initialise_directly(parser, element, (Nodes){0}, span)
                             : initialise_by_default(parser, element, span);
    if (each)
        node_append(parser, steps,
                    node_initialise(parser, node_dereference(parser, rest),
                                    initialise_elements(parser, element, each, count)));
    return pointer;
}

static Node *new_object(Parser *parser, Node *steps, Type *type, Node *memory, Span span)
{
    if (!memory)
        memory = call_allocator(parser, type, "operator new", "malloc",
                                node_size(parser, type_size(type), span));
    Node *pointer = node_remember(parser, steps,
                                  node_convert(parser, memory, type_pointer(parser->arena, type)));
    Node *value = take(parser, "(")
                      ? initialise_directly(parser, type, parse_arguments(parser, ")"), span)
                  : at(parser, "{") ? parse_initialiser_for(parser, type)
                                    : initialise_by_default(parser, type, span);
    if (value)
        node_append(parser, steps,
                    node_initialise(parser, node_dereference(parser, pointer), value));
    return pointer;
}

/* new = "new" ["(" address ")"] type ["[" count "]" {"[" constant "]"}] [initialiser] */
Node *parse_new(Parser *parser)
{
    bool is_global = token_is(parser->at.token - 1, "::");
    Span span = parser_advance(parser)->span;
    Node *steps = node_statement(parser, NODE_SEQUENCE, span), *memory = NULL;
    if (!parser_at_parenthesised_type(parser) && take(parser, "(")) {
        memory = parse_enclosed(parser, ")");
        memory =
            memory->type->kind == TYPE_RECORD ? NULL : node_value(parser, memory); /* nothrow */
    }
    bool is_enclosed = take(parser, "(");
    Type *type = is_enclosed ? parse_type(parser) : parse_specifiers(parser).type;
    if (is_enclosed)
        parser_expect(parser, ")");
    if (!type)
        parser_expected(parser, "a type");
    type = parse_pointers(parser, type);
    Node *count = take(parser, "[") ? parse_enclosed(parser, "]") : NULL;
    if (at(parser, "["))
        type = parse_array_suffix(parser, type, NULL);
    span = parser_span_from(parser, span);
    type_require_complete(parser, type, span);
    type_require_concrete(parser, type, span);
    bool passes_over_own = has_own(parser, type, count ? "operator new[]" : "operator new") &&
                           is_global != (memory != NULL);
    if (passes_over_own || type_is_reference(type) ||
        (memory && memory->type->kind != TYPE_POINTER))
        parser_unsupported(parser, span, "this form of new is");
    if (count)
        return node_comma(parser, steps, new_array(parser, steps, type, count, memory, span));
    return node_comma(parser, steps, new_object(parser, steps, type, memory, span));
}

/* delete = "delete" ["[" "]"] unary */
Node *parse_delete(Parser *parser)
{
    Span span = parser_advance(parser)->span;
    bool is_array = take(parser, "[");
    if (is_array)
        parser_expect(parser, "]");
    Node *pointer = convert_to_operand(parser, parse_unary(parser));
    span = parser_span_from(parser, span);
    if (pointer->type->kind != TYPE_POINTER)
        parser_fail(parser, span, "delete needs a pointer, not a '%s'",
                    spell(parser, pointer->type));
    Type *nothing = type_basic(TYPE_VOID), *target = pointer->type->target;
    Node *steps = node_statement(parser, NODE_SEQUENCE, span),
         *release = node_statement(parser, NODE_SEQUENCE, span);
    pointer = node_remember(parser, steps, pointer);
    bool destroys = type_is_complete(parser, target) && type_needs_destruction(target);
    if (destroys)
        node_append(
            parser, release,
            is_array
                ? destroy_elements(parser, pointer, node_value(parser, length_of(parser, pointer)))
                : dispatch_virtually(parser, destroy(parser, node_dereference(parser, pointer))));
    Node *memory =
        moved_by(parser, pointer, destroys && is_array ? -LENGTH_HEADER_BYTES : 0, nothing);
    node_append(parser, release,
                call_allocator(parser, target, is_array ? "operator delete[]" : "operator delete",
                               "free", memory));
    node_append(parser, steps, node_if(parser, convert_to_condition(parser, pointer), release));
    return steps;
}
