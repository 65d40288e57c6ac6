/* What `throw`, `try` and `catch` become.
 *
 * The whole program is one file, so types need no descriptions at run time. Each type that is
 * thrown gets a number, and each try block a table that gives its handler for each number. */
#include "compiler/frontend/sema/exceptions.h"

#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/call.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"

Node *node_guard(Parser *parser, Node *action, Node *undoing)
{
    if (!action || !undoing)
        return action;
    Node *guard = node_wrap(parser, NODE_GUARD, type_basic(TYPE_VOID), action);
    guard->right = undoing;
    return guard;
}

void reference_part_destructor(Parser *parser, Type *part, Span span)
{
    if (type_needs_destruction(part))
        routine_reference(parser, type_innermost(part)->record->destructor, span);
}

static Type *void_pointer(Parser *parser)
{
    return type_pointer(parser->arena, type_basic(TYPE_VOID));
}

static Node *call_library(Parser *parser, const char *name, Node *argument, Span span)
{
    return build_library_call(parser, name,
                              argument ? nodes_of(parser, argument, NULL) : (Nodes){0}, span);
}

/* Throwing. */

/* C++17 makes noexcept a part of a function's type, which type_equal() does not. */
static bool points_to_noexcept(Parser *parser, Type *type)
{
    return type->kind == TYPE_POINTER && type->target->kind == TYPE_FUNCTION &&
           function_type_is_noexcept(parser, type->target);
}

static int type_number(Parser *parser, Type *type)
{
    Types *thrown = &parser->thrown_types;
    for (int i = 0; i < thrown->count; i++)
        if (type_equal(thrown->items[i], type) &&
            points_to_noexcept(parser, thrown->items[i]) == points_to_noexcept(parser, type))
            return i;
    arena_push(parser->arena, thrown, type);
    return thrown->count - 1;
}

/* As libstdc++ prints it: "char const*". */
static const char *demangled_name(Parser *parser, Type *type)
{
    const char *name =
        type->kind == TYPE_POINTER && type->target->kind != TYPE_FUNCTION
            ? arena_format(parser->arena, "%s*", demangled_name(parser, type->target))
        : type_known_as(type) == KNOWN_STRING
            ? "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >"
            : spell(parser, type_unqualified(parser->arena, type));
    return type_is_const(type) ? arena_format(parser->arena, "%s const", name) : name;
}

static Type *public_base(Type *type)
{
    return type->kind == TYPE_RECORD && type->record->has_public_base ? type->record->base : NULL;
}

static bool is_standard_exception(Type *type)
{
    while (type && type_known_as(type) != KNOWN_EXCEPTION)
        type = public_base(type);
    return type;
}

/* The arguments of __throw_object(). */
static Nodes describe_thrown(Parser *parser, Node *memory, Type *type, Span span)
{
    const char *name = demangled_name(parser, type);
    Node *null = node_integer(parser, void_pointer(parser), 0, span), *destructor = null;
    if (type_needs_destruction(type))
        destructor = node_convert(
            parser, node_address(parser, node_routine(parser, type->record->destructor, span)),
            null->type);
    Nodes arguments =
        nodes_of(parser, memory,
                 node_integer(parser, type_basic(TYPE_INT), type_number(parser, type), span));
    arena_push(parser->arena, &arguments, node_string(parser, name, strlen(name), span));
    arena_push(parser->arena, &arguments, destructor);
    arena_push(parser->arena, &arguments, is_standard_exception(type) ? memory : null);
    return arguments;
}

Node *build_library_throw(Parser *parser, const char *action, Nodes arguments, Span span)
{
    return node_wrap(parser, NODE_THROW, type_basic(TYPE_VOID),
                     build_library_call(parser, action, arguments, span));
}

/* A local variable that the exception is sure to end may be moved from [class.copy.elision]. One
 * from outside the innermost try block is not: a handler could still use it. */
static bool is_about_to_end(const Parser *parser, const Node *operand)
{
    if (operand->kind != NODE_OBJECT || operand->object->is_static || !parser->at.routine ||
        operand->type->kind != TYPE_RECORD || operand->type->qualifiers)
        return false;
    array_each (parameter, &parser->at.routine->parameters)
        if (*parameter == operand->object)
            return false;
    const Scope *scope = parser->at.scope;
    while (scope && scope != operand->object->scope && !scope->is_try_block)
        scope = scope->parent;
    return scope == operand->object->scope;
}

static const Entity *library_entity(const Parser *parser, const char *name)
{
    const Entity *entity = scope_own(parser->global, name);
    while (!span_is_system(entity->span))
        entity = entity->next;
    return entity;
}

static Node *call_terminate(Parser *parser, Span span)
{
    Object *handled = library_entity(parser, "__handled_exception")->object;
    return call_library(parser, "__terminate", node_object(parser, handled, span), span);
}

/* If making the object throws, that exception takes its place. Once it is made, a temporary's
 * destructor that throws ends the program [except.terminate]. */
static Node *initialise_thrown(Parser *parser, Node *object, Node *operand, Node *memory)
{
    Span span = memory->span;
    Type *boolean = type_basic(TYPE_BOOL);
    Node *steps = node_statement(parser, NODE_SEQUENCE, span);
    Node *is_made = node_remember(parser, steps, node_integer(parser, boolean, false, span));
    Node *making = node_comma(
        parser, node_initialise(parser, object, convert_implicitly(parser, operand, object->type)),
        node_initialise(parser, is_made->left, node_integer(parser, boolean, true, span)));
    Node *undoing = node_if(parser, is_made, call_terminate(parser, span));
    undoing->right = call_library(parser, "free", memory, span);
    node_append(parser, steps, node_guard(parser, node_full_expression(parser, making), undoing));
    return steps;
}

/* The exception object is on the heap, since it outlives the frames that are unwound. */
Node *build_throw(Parser *parser, Node *operand, Span span)
{
    if (parser->at.routine && parser->at.routine->sides == ON_DEVICE)
        parser_fail(parser, span, "GPU code cannot throw exceptions");
    if (parser->at.body)
        parser->at.body->throws = true;
    if (!operand)
        return build_library_throw(parser, "__rethrow", (Nodes){0}, span);
    operand = is_about_to_end(parser, operand) ? node_expiring(parser, operand)
                                               : node_value(parser, operand);
    Type *type = type_unqualified(parser->arena, operand->type);
    type_require_complete(parser, type, operand->span);
    type_require_concrete(parser, type, operand->span);

    Node *steps = node_statement(parser, NODE_SEQUENCE, span);
    Nodes room = nodes_of(parser, node_size(parser, (uint64_t)type_alignment(type), span),
                          node_size(parser, type_size(type), span));
    Node *memory =
        node_remember(parser, steps, build_library_call(parser, "__aligned_new", room, span));
    Node *object =
        node_dereference(parser, node_convert(parser, memory, type_pointer(parser->arena, type)));
    node_append(parser, steps, initialise_thrown(parser, object, operand, memory));
    Node *node = build_library_throw(parser, "__throw_object",
                                     describe_thrown(parser, memory, type, span), span);
    node_append(parser, steps, node->left);
    node->left = steps;
    return node;
}

/* Catching. */

static Node *room_of(Parser *parser, const Node *statement)
{
    return node_object(parser, statement->object, statement->span);
}

Node *try_begin(Parser *parser, TryBlock *block, Span span)
{
    if (parser->at.routine->sides == ON_DEVICE)
        parser_fail(parser, span, "GPU code cannot catch exceptions");
    arena_push(parser->arena, &parser->try_blocks, block);
    block->choices = node_string(parser, "", 0, span);
    Node *node = node_statement(parser, NODE_TRY, span);
    /* Room for a __try_block, which is two pointers. */
    node->object =
        object_new(parser, NULL, type_array(parser->arena, void_pointer(parser), 2), span);
    node->condition = build_library_call(
        parser, "__enter_try", nodes_of(parser, room_of(parser, node), block->choices), span);
    node->object->cleanup = call_library(parser, "__leave_try", room_of(parser, node), span);
    object_make_live(parser, node->object);
    return node;
}

Node *try_chooses(Parser *parser, const Node *statement, int number)
{
    Span span = statement->span;
    return build_binary(
        parser, "==", call_library(parser, "__chosen_handler", room_of(parser, statement), span),
        node_integer(parser, type_basic(TYPE_INT), number, span));
}

/* Every base is at offset 0, so the object's address serves for any type that matches. */
static Node *declare_caught(Parser *parser, Type *type, const char *name, Span span)
{
    Type *caught = type_without_reference(type);
    type_require_complete(parser, caught, span);
    if (type->kind == TYPE_RVALUE_REFERENCE)
        parser_fail(parser, span, "a handler cannot catch by '&&'; write '&'");
    Node *address = node_convert(parser, call_library(parser, "__caught_object", NULL, span),
                                 type_pointer(parser->arena, caught));
    Node *declaration = declare_local(parser, name, type, node_dereference(parser, address), span);
    /* A copy that throws ends the program [except.terminate]. */
    return node_guard(parser, declaration, call_terminate(parser, span));
}

Node *handler_begin(Parser *parser, Type *type, const char *name, Span span)
{
    Node *steps = node_statement(parser, NODE_SEQUENCE, span);
    Node *outer = call_library(parser, "__begin_catch", NULL, span);
    Node *kept = declare_local(parser, NULL, outer->type, outer, span);
    kept->object->cleanup =
        call_library(parser, "__end_catch", node_object(parser, kept->object, span), span);
    object_make_live(parser, kept->object);
    node_append(parser, steps, kept);
    node_append(parser, steps, type ? declare_caught(parser, type, name, span) : NULL);
    node_append(parser, steps, call_library(parser, "__activate_handler", NULL, span));
    return steps;
}

static bool is_publicly_derived(Type *derived, Type *base)
{
    while (derived && derived->record != base->record)
        derived = public_base(derived);
    return derived;
}

/* A handler takes its own type and its bases, and converts pointers but never numbers
 * [except.handle]. */
static bool handler_matches(Parser *parser, Type *handler, Type *thrown)
{
    Type *caught = type_without_reference(handler);
    if (caught->kind == TYPE_RECORD)
        return is_publicly_derived(thrown, caught);
    if (thrown->kind == TYPE_POINTER && points_to_noexcept(parser, caught) &&
        !points_to_noexcept(parser, thrown))
        return false;
    if (type_equal_unqualified(caught, thrown))
        return true;
    if (caught->kind != TYPE_POINTER ||
        (thrown->kind != TYPE_POINTER && thrown->kind != TYPE_NULLPTR))
        return false;
    if (thrown->kind == TYPE_POINTER &&
        (thrown->target->kind == TYPE_FUNCTION ||
         (caught->target->kind == TYPE_RECORD && type_is_complete(parser, thrown->target) &&
          !is_publicly_derived(thrown->target, caught->target))))
        return false;
    Node *pointer = node_new(parser, NODE_OPERAND, thrown, NO_SPAN);
    return conversion_sequence(parser, pointer, caught, false).rank < RANK_NONE;
}

static void fill_choices(Parser *parser, const TryBlock *block)
{
    const Types *thrown = &parser->thrown_types;
    char *choices = arena_array(parser->arena, char, thrown->count + 1);
    for (int type = 0; type < thrown->count; type++)
        for (int i = 0; i < block->caught.count && !choices[type]; i++)
            if (!block->caught.items[i] ||
                handler_matches(parser, block->caught.items[i], thrown->items[type]))
                choices[type] = (char)(i + 1);
    *block->choices = *node_string(parser, choices, (size_t)thrown->count, block->choices->span);
}

static void settle_noexcept(Parser *parser, void *data)
{
    Routine *routine = data;
    routine->is_noexcept = routine_is_noexcept(parser, routine);
}

void exceptions_finish(Parser *parser)
{
    if (!parser->try_blocks.count)
        return;
    ExceptionSupport *support = &parser->unit->exceptions;
    support->pending = library_entity(parser, "__pending_exception")->object;
    support->terminate = library_entity(parser, "__terminate")->routine;
    routine_reference(parser, support->terminate, NO_SPAN);
    /* Reading a condition may reference more. */
    for (int i = 0; i < parser->referenced.count; i++) {
        Routine *routine = parser->referenced.items[i];
        routine_check(parser, routine);
        if (!parser_try(parser, settle_noexcept, routine))
            routine->failure = parser->failure;
        arena_push(parser->arena, &support->routines, routine);
    }
    parser->defined_count = parser->referenced.count;
    arena_push(parser->arena, &support->routines, parser->unit->entry);
    array_each (block, &parser->try_blocks)
        fill_choices(parser, *block);
}
