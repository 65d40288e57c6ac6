/* new and delete [expr.new] [expr.delete], as calls of malloc and free around constructors and
 * destructors. An array whose elements have a destructor keeps its length just before its first
 * element. */
#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/exceptions.h"
#include "compiler/frontend/sema/initialiser.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"

/* What C promises of malloc. */
enum { MALLOC_ALIGNMENT = 16 };

/* Room for the length (the "array cookie") that keeps the elements aligned; 0 where they need
 * none. */
static int header_bytes(Type *element)
{
    if (!type_needs_destruction(element) || type_innermost(element)->record->destructor->is_deleted)
        return 0;
    return MAXIMUM(MALLOC_ALIGNMENT, type_alignment(element));
}

static bool is_on_host(const Parser *parser)
{
    return !parser->at.routine || parser->at.routine->sides == ON_HOST;
}

static Node *moved_by(Parser *parser, Node *pointer, int bytes, Type *target)
{
    Node *start = node_convert(parser, pointer, type_pointer(parser->arena, type_basic(TYPE_CHAR)));
    Node *moved = node_offset(parser, start,
                              node_integer(parser, type_basic(TYPE_INT), bytes, pointer->span), 1);
    return node_convert(parser, moved, type_pointer(parser->arena, target));
}

/* The place where delete[] finds how many elements to destroy. */
static Node *length_of(Parser *parser, Node *elements)
{
    return node_dereference(
        parser, moved_by(parser, elements, -(int)sizeof(uint64_t), type_basic(TYPE_UNSIGNED_LONG)));
}

/* Only the user's. Without one for arrays, the plain operator serves them too. */
static Entities find_global_allocator(Parser *parser, const char *text)
{
    Entities found = {0};
    for (Entity *entity = scope_own(parser->global, text); entity; entity = entity->next)
        if (!span_is_system(entity->span))
            arena_push(parser->arena, &found, entity);
    if (found.count || !string_ends_with(text, "[]"))
        return found;
    return find_global_allocator(parser, arena_substring(parser->arena, text, strlen(text) - 2));
}

static bool replace_allocator(Parser *parser, Node *call)
{
    Entities found = find_global_allocator(parser, call->text);
    array_each (entity, &found) {
        Routine *routine = (*entity)->routine;
        if (routine && types_equal(&routine->type->list, &call->routine->type->list)) {
            call->routine = routine;
            routine_reference(parser, routine, call->span);
            return true;
        }
    }
    return false;
}

/* The user's version may be declared further on, so a call that finds none yet waits for the end.
 */
void note_allocator_call(Parser *parser, Node *call, const char *text)
{
    call->text = text;
    if (is_on_host(parser) && !parser->at.unevaluated && !replace_allocator(parser, call))
        arena_push(parser->arena, &parser->allocations, call);
}

void replace_allocators(Parser *parser)
{
    array_each (call, &parser->allocations)
        replace_allocator(parser, *call);
}

/* Calls the class's own `operator new` or the like, else the user's global one, else `fallback`.
 * `size` is for a class's operator delete that wants it; NULL where it is not known. */
static Node *call_allocator(Parser *parser, Type *type, const char *text, const char *fallback,
                            Node *argument, Node *size)
{
    QualifiedName name = {.text = text, .span = argument->span};
    type = type_innermost(type);
    if (type->kind == TYPE_RECORD)
        name.found = scope_find_inside(parser, type->record->scope, text);
    bool is_overaligned = !name.found.count && type_alignment(type) > MALLOC_ALIGNMENT;
    /* The user's global operator new is a host function, and promises only malloc's alignment. */
    bool is_replaceable =
        !is_overaligned && (!parser->at.routine || parser->at.routine->sides != ON_DEVICE);
    if (!name.found.count && is_replaceable)
        name.found = find_global_allocator(parser, text);

    if (name.found.count && !name.found.items[0]->owner && !is_on_host(parser))
        parser_unsupported(
            parser, name.span,
            "your own %s in a lambda or a __host__ __device__ function is not supported", text);
    Nodes arguments = nodes_of(parser, argument, NULL);
    if (is_overaligned && string_equal(fallback, "malloc"))
        return build_library_call(
            parser, "__aligned_new",
            nodes_of(parser, node_size(parser, (uint64_t)type_alignment(type), name.span),
                     argument),
            name.span);
    if (!name.found.count) {
        Node *ours = build_library_call(parser, fallback, arguments, name.span);
        if (is_replaceable)
            note_allocator_call(parser, ours, text);
        return ours;
    }
    OverloadCall call = {
        .name = &name, .candidates = name.found, .arguments = arguments, .span = name.span};
    if (size && name.found.items[0]->owner && !overload_choose(parser, &call))
        call.arguments = arguments = nodes_of(parser, argument, size);
    if (!overload_choose(parser, &call))
        parser_unsupported(parser, name.span, "an %s with more parameters is not supported", text);
    return build_routine_call(parser, overload_resolve(parser, &call), NULL, &arguments, name.span);
}

static bool has_own(Parser *parser, Type *type, const char *text)
{
    type = type_innermost(type);
    return type->kind == TYPE_RECORD && scope_find_inside(parser, type->record->scope, text).count;
}

static Node *call_deallocator(Parser *parser, Type *type, bool is_array, Node *memory, Node *size)
{
    return call_allocator(parser, type, is_array ? "operator delete[]" : "operator delete", "free",
                          memory, size);
}

typedef struct Release {
    Type *type;
    bool is_array;
    Node *memory, *size;
    Node *call; /* Stays NULL where the class has no operator delete that can be called. */
} Release;

static void find_release(Parser *parser, void *data)
{
    Release *release = data;
    release->call =
        call_deallocator(parser, release->type, release->is_array, release->memory, release->size);
}

typedef struct NewExpression {
    Span span;
    Node *steps;
    Node *address; /* Given to a placement new; otherwise NULL. */
    Node *nothrow; /* With this tag, it gives a null pointer where there is no room. */
} NewExpression;

/* The library's nothrow form catches what the plain one throws, which may be the user's. */
static Node *call_for_memory(Parser *parser, const NewExpression *request, Type *type,
                             const char *text, Node *size)
{
    if (!request->nothrow || !is_on_host(parser) || type_alignment(type) > MALLOC_ALIGNMENT)
        return call_allocator(parser, type, text, "malloc", size, NULL);
    Node *call =
        build_library_call(parser, text, nodes_of(parser, size, request->nothrow), request->span);
    note_allocator_call(parser, call, text);
    return call;
}

/* Gives the memory, and makes `request->steps` those that run only if there is any. */
static Node *obtain_memory(Parser *parser, NewExpression *request, Type *type, const char *text,
                           Node *size)
{
    Node *call = call_for_memory(parser, request, type, text, size);
    bool is_ours = call->routine && span_is_system(call->routine->span);
    Node *memory = node_remember(parser, request->steps, call);
    Node *construction = node_statement(parser, NODE_SEQUENCE, request->span);
    /* If a constructor throws, the memory is given back [expr.new]. */
    Release release = {
        .type = type, .is_array = string_ends_with(text, "[]"), .memory = memory, .size = size};
    if (!parser_try(parser, find_release, &release) && parser->failure->is_unsupported)
        parser_raise(parser, parser->failure);
    /* It would be undone by an operator delete with the same further parameters. */
    if (call->list.count > 1 && !is_ours && has_own(parser, type, "operator delete"))
        parser_unsupported(parser, request->span, "an %s with more parameters is not supported",
                           text);
    Node *test = node_if(parser, convert_to_condition(parser, memory),
                         node_guard(parser, construction, release.call));
    if (is_ours && !request->nothrow && is_on_host(parser))
        test->right = build_library_throw(parser, "__throw_bad_alloc", nodes_of(parser, size, NULL),
                                          request->span);
    node_append(parser, request->steps, test);
    request->steps = construction;
    return memory;
}

/* A pointer to room for `count` elements, with the length before them if delete will need it. */
static Node *allocate_elements(Parser *parser, NewExpression *request, Type *element, Node *count)
{
    Span span = request->span;
    int header = header_bytes(element);
    Node *size = build_binary(parser, "*", count, node_size(parser, type_size(element), span));
    if (!header)
        return obtain_memory(parser, request, element, "operator new[]", size);
    size = build_binary(parser, "+", size, node_size(parser, (uint64_t)header, span));
    /* This stays null where there is no room. */
    Node *first = node_remember(
        parser, request->steps,
        node_integer(parser, type_pointer(parser->arena, type_basic(TYPE_VOID)), 0, span));
    Node *memory = obtain_memory(parser, request, element, "operator new[]", size);
    node_append(parser, request->steps,
                node_initialise(parser, first->left,
                                moved_by(parser, memory, header, first->type->target)));
    node_append(parser, request->steps, node_initialise(parser, length_of(parser, first), count));
    return first;
}

/* The elements in the braces of an array are destroyed if one of the rest throws. */
static void add_construction(Parser *parser, const NewExpression *request, Node *place, Node *value)
{
    Node *initialisation = node_initialise(parser, place, value);
    initialisation->is_part = value->kind == NODE_AGGREGATE && !request->address;
    node_append(parser, request->steps, initialisation);
}

/* The array must have room for all its values [expr.new]. The library takes a negative size to
 * mean a bad length. */
static Node *check_length(Parser *parser, Node *count, const Node *values)
{
    Span span = values->span;
    Node *is_short =
        build_binary(parser, "<", count, node_size(parser, (uint64_t)values->type->count, span));
    Nodes size = nodes_of(parser, node_size(parser, UINT64_MAX, span), NULL);
    return node_if(parser, is_short, build_library_throw(parser, "__throw_bad_alloc", size, span));
}

static Node *new_array(Parser *parser, NewExpression *request, Type *element, Node *count)
{
    Span span = request->span;
    bool is_constant = count->kind == NODE_CONSTANT;
    count = node_remember(parser, request->steps,
                          convert_implicitly(parser, count, type_basic(TYPE_UNSIGNED_LONG)));
    Node *values = at(parser, "{")
                       ? parse_initialiser_for(parser, type_array(parser->arena, element, NONE))
                       : NULL;
    if (values && !is_constant && is_on_host(parser))
        node_append(parser, request->steps, check_length(parser, count, values));
    bool is_zeroed = values || (at(parser, "(") && token_is(peek(parser), ")"));
    if (is_zeroed && !values)
        parser->at.token += 2;
    Node *memory = request->address ? node_remember(parser, request->steps, request->address)
                                    : allocate_elements(parser, request, element, count);
    Node *pointer = node_convert(parser, memory, type_pointer(parser->arena, element));

    Node *rest = pointer;
    if (values) {
        Node *given = node_size(parser, (uint64_t)values->type->count, span);
        add_construction(parser, request,
                         node_wrap(parser, NODE_DEREFERENCE, values->type, pointer), values);
        rest = node_offset(parser, pointer, given, 1);
        count = build_binary(parser, "-", count, given);
    }
    /* The count is known only at run time, so elements beyond the list may or may not exist. */
    bool is_needed = !values || element->kind != TYPE_RECORD || type_has_default(parser, element);
    Node *each = !is_needed  ? NULL
                 : is_zeroed ? initialise_directly(parser, element, (Nodes){0}, span)
                             : initialise_by_default(parser, element, span);
    if (each)
        add_construction(parser, request, node_dereference(parser, rest),
                         initialise_elements(parser, element, each, count));
    return pointer;
}

static Node *new_object(Parser *parser, NewExpression *request, Type *type)
{
    Span span = request->span;
    Node *memory = request->address ? node_remember(parser, request->steps, request->address)
                                    : obtain_memory(parser, request, type, "operator new",
                                                    node_size(parser, type_size(type), span));
    Node *pointer = node_convert(parser, memory, type_pointer(parser->arena, type));
    Node *value = take(parser, "(")
                      ? initialise_directly(parser, type, parse_arguments(parser, ")"), span)
                  : at(parser, "{") ? parse_initialiser_for(parser, type)
                                    : initialise_by_default(parser, type, span);
    if (value)
        node_append(parser, request->steps,
                    node_initialise(parser, node_dereference(parser, pointer), value));
    return pointer;
}

/* new = "new" ["(" address ")"] type ["[" count "]" {"[" constant "]"}] [initialiser] */
Node *parse_new(Parser *parser)
{
    bool is_global = token_is(parser->at.token - 1, "::");
    Span span = parser_advance(parser)->span;
    Node *steps = node_statement(parser, NODE_SEQUENCE, span), *memory = NULL;
    Node *nothrow = NULL;
    if (!parser_at_parenthesised_type(parser) && take(parser, "(")) {
        memory = parse_enclosed(parser, ")");
        nothrow = type_known_as(memory->type) == KNOWN_NOTHROW ? memory : NULL;
        memory = nothrow ? NULL : node_value(parser, memory);
    }
    bool is_enclosed = take(parser, "(");
    Type *type = is_enclosed ? parse_type(parser) : parse_specifiers(parser).type;
    if (is_enclosed)
        parser_expect(parser, ")");
    if (!type)
        fail_expecting(parser, EXPECTED_TYPE);
    type = parse_pointers(parser, type);
    if (at(parser, "[") && token_is(peek(parser), "]"))
        parser_unsupported(parser, here(parser),
                           "leaving out the size after 'new' is not supported");
    Node *count = take(parser, "[") ? parse_enclosed(parser, "]") : NULL;
    if (!count && type->kind == TYPE_ARRAY && type->count != NONE) {
        count = node_size(parser, (uint64_t)type->count, span);
        type = type->target;
    }
    if (at(parser, "["))
        type = parse_array_suffix(parser, type, NULL);
    span = parser_span_from(parser, span);
    type_require_complete(parser, type, span);
    type_require_concrete(parser, type, span);
    /* `::new T` must avoid the class's own operator new, and `new (p) T` must call it. */
    bool passes_over_own = has_own(parser, type, count ? "operator new[]" : "operator new") &&
                           (nothrow || is_global != (memory != NULL));
    if (passes_over_own || type_is_reference(type) ||
        (memory && memory->type->kind != TYPE_POINTER))
        parser_unsupported(parser, span, "this form of new is not supported");
    NewExpression request = {.span = span, .steps = steps, .address = memory, .nothrow = nothrow};
    return node_comma(parser, steps,
                      count ? new_array(parser, &request, type, count)
                            : new_object(parser, &request, type));
}

/* delete = "delete" ["[" "]"] unary */
Node *parse_delete(Parser *parser)
{
    bool is_global = token_is(parser->at.token - 1, "::");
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
    /* Only new[] can have made an array, so g++ forgives a missing [] here. */
    is_array |= target->kind == TYPE_ARRAY;
    pointer = node_remember(parser, steps, pointer);
    bool destroys = type_is_complete(parser, target) && type_needs_destruction(target);
    Node *destruction =
        !destroys ? NULL
        : is_array
            ? destroy_elements(parser, pointer, node_value(parser, length_of(parser, pointer)))
            : dispatch_virtually(parser, destroy(parser, node_dereference(parser, pointer)));
    Node *memory =
        moved_by(parser, pointer, destroys && is_array ? -header_bytes(target) : 0, nothing);
    bool has_known_size = !is_array && target->kind == TYPE_RECORD &&
                          target->record->state == RECORD_COMPLETE && !target->record->vtable;
    Node *size = has_known_size ? node_size(parser, type_size(target), span) : NULL;
    Node *deallocation =
        call_deallocator(parser, is_global ? nothing : target, is_array, memory, size);
    node_append(parser, release, node_guard(parser, destruction, deallocation));
    node_append(parser, release, deallocation);
    /* Deleting a null pointer does nothing. */
    node_append(parser, steps, node_if(parser, convert_to_condition(parser, pointer), release));
    return steps;
}
