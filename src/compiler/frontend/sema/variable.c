/* Declaring variables: where each lives, how it starts and how it ends. */
#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/initialiser.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/syntax/skipped.h"
#include "compiler/frontend/templates/templates.h"

Object *object_new(Parser *parser, const char *name, Type *type, Span span)
{
    Object *object = arena_new(parser->arena, Object);
    *object = (Object){.name = name,
                       .full_name = name,
                       .span = span,
                       .type = type,
                       .owner = parser->at.routine,
                       .scope = parser->at.scope,
                       .last_line = &parser->at.scope->last_line,
                       .loop_depth = parser->at.loop_depth};
    return object;
}

void object_make_live(Parser *parser, Object *object)
{
    assert(object->cleanup);
    object->previous_live = parser->at.live;
    parser->at.live = object;
}

static bool has_initialiser(const Parser *parser)
{
    return at(parser, "=") || at(parser, "(") || at(parser, "{");
}

/* Works out the memory space and the storage duration [basic.stc]. A __shared__ variable counts
 * as static, since its address is fixed. */
static void place_object(Parser *parser, Object *object, int storage, const Attributes *attributes)
{
    const Routine *routine = parser->at.routine;
    if (attributes->is_global)
        parser_fail(parser, object->span,
                    "__global__ marks a kernel; a variable in the GPU's "
                    "global memory is declared __device__");
    object->space = attributes->is_shared                             ? SPACE_SHARED
                    : attributes->is_constant                         ? SPACE_CONSTANT
                    : attributes->is_device || attributes->is_managed ? SPACE_GLOBAL
                                                                      : SPACE_GENERIC;
    object->is_managed = attributes->is_managed;
    object->special = attributes->special;
    object->alignment = attributes->alignment;
    object->is_constexpr = storage & IS_CONSTEXPR;
    object->is_thread_local = storage & IS_THREAD_LOCAL;
    object->is_static = parser->at.scope->kind != SCOPE_BLOCK || object->space != SPACE_GENERIC ||
                        (storage & (IS_STATIC | IS_EXTERN));
    if (routine && object->space == SPACE_SHARED && routine->sides == ON_HOST)
        parser_fail(parser, object->span,
                    "__shared__ variables belong in kernels and __device__ functions, and '%s' "
                    "runs on the host",
                    routine->name);
    bool is_global_memory = object->space == SPACE_CONSTANT || object->space == SPACE_GLOBAL;
    if (routine && is_global_memory && (routine->sides == ON_HOST || !(storage & IS_STATIC)))
        parser_fail(parser, object->span, "a %s variable must be declared outside any function",
                    object->space == SPACE_CONSTANT ? "__constant__" : "__device__");
    if (routine && routine->is_lambda && !routine->has_this && (storage & IS_STATIC) &&
        !type_is_const(object->type))
        parser_unsupported(
            parser, object->span,
            "a static variable in a lambda that becomes a function pointer is not supported");
    if (object->is_static)
        object->full_name =
            arena_format(parser->arena, "%s%s", parser->at.scope->prefix, object->name);
}

/* The variable that `extern`, or a class's `static`, has announced; or NULL. */
static Object *announced_object(Parser *parser, const QualifiedName *name, Scope *scope,
                                int storage)
{
    if (name->qualifier && scope->record && scope->record->template &&
        scope->record->state != RECORD_BEING_DEFINED)
        type_require_complete(parser, scope->record->type, name->span);
    const Entity *old = scope_own(scope, name->text);
    bool is_object = old && old->kind == ENTITY_OBJECT && old->object->is_static;
    if (name->qualifier && !is_object)
        name_fail_undeclared(parser, name);
    return is_object && (name->qualifier || old->object->is_extern || (storage & IS_EXTERN))
               ? old->object
               : NULL;
}

/* `extern int a[];` may get its size later. */
static void check_redeclared_type(Parser *parser, Object *object, Type *type, Span span)
{
    Type *old = object->type;
    bool both_arrays = old->kind == TYPE_ARRAY && type->kind == TYPE_ARRAY;
    if (both_arrays && type_equal(old->target, type->target) && old->count == NONE)
        object->type = type;
    else if (!type_equal(old, type) && !(both_arrays && type->count == NONE))
        parser_fail(parser, span, "'%s' was declared as '%s' before", object->name,
                    spell(parser, old));
}

static void extend_temporary(Parser *parser, Object *temporary, bool is_static)
{
    extend_temporaries(parser, temporary->initialiser, is_static);
    temporary->is_extended = true;
    temporary->is_static = is_static;
    /* A static temporary is never destroyed, which only the user's own destructor could notice. */
    if (is_static) {
        if (temporary->cleanup && type_is_users_class(temporary->type))
            parser_limit(parser, temporary->span,
                         "a static reference to a temporary with a destructor is not supported");
        temporary->cleanup = NULL;
    } else if (temporary->cleanup) {
        object_make_live(parser, temporary);
    }
}

/* Extends the temporary that `address` points into, if there is one. */
static void extend_referent(Parser *parser, const Node *address, bool is_static)
{
    for (const Node *node = address;; node = node->kind == NODE_COMMA ? node->right : node->left) {
        switch (node->kind) {
        case NODE_TEMPORARY: extend_temporary(parser, node->object, is_static); return;
        case NODE_CONDITIONAL:
            if (node->category == CATEGORY_VALUE)
                return;
            extend_referent(parser, node->right, is_static);
            break;
        case NODE_ADDRESS:
        case NODE_MEMBER:
        case NODE_CONVERT:
        case NODE_DEREFERENCE:
        case NODE_OFFSET:
        case NODE_COMMA: break;
        default: return;
        }
    }
}

void extend_temporaries(Parser *parser, const Node *value, bool is_static)
{
    if (!value)
        return;
    if (value->kind == NODE_AGGREGATE)
        array_each (element, &value->list)
            extend_temporaries(parser, (*element)->left, is_static);
    if (value->kind == NODE_AGGREGATE && value->list.count && initializer_list_element(value->type))
        extend_referent(parser, value->list.items[0]->left, is_static);
    else if (type_is_reference(value->type))
        extend_referent(parser, value, is_static);
}

static void find_constant_value(Parser *parser, Object *object)
{
    bool is_constant = object->type->qualifiers == QUALIFIER_CONST;
    Node *initialiser = object->initialiser;
    if (!initialiser)
        return;
    /* A const __constant__ variable is folded too, as nvcc does. */
    if (is_constant && type_is_scalar(object->type) && object->type->kind != TYPE_POINTER)
        object->constant = evaluate_constant(parser, initialiser);
    bool is_wanted = object->is_static || object->is_constexpr;
    parser->failure = NULL;
    if (!is_wanted || evaluate_initialiser(parser, object) || !object->is_constexpr)
        return;
    if (parser->failure && parser->failure->is_unsupported) {
        object->failure = parser->failure;
        parser_raise(parser, object->failure);
    }
    parser_fail(parser, initialiser->span,
                "the value of the constexpr '%s' must be known when the program is compiled",
                object->name);
}

static Node *finish_local(Parser *parser, Object *object)
{

    extend_temporaries(parser, object->initialiser, false);
    find_constant_value(parser, object);
    if (!type_is_reference(object->type))
        object->cleanup = destroy(parser, node_object(parser, object, object->span));
    if (object->cleanup)
        object_make_live(parser, object);
    if (object->name && !object->initialiser && type_is_scalar(object->type))
        arena_push(parser->arena, &parser->at.body->unset, object);
    Node *declaration =
        node_statement(parser, NODE_DECLARE, parser_span_from(parser, object->span));
    declaration->object = object;
    return declaration;
}

/* A hidden static flag, which remembers that something has been started. */
static Node *new_guard_flag(Parser *parser, Span span)
{
    Object *guard = object_new(parser, NULL, type_basic(TYPE_BOOL), span);
    guard->is_static = true;
    return node_object(parser, guard, span);
}

static Node *set_guard_flag(Parser *parser, Node *flag)
{
    return node_initialise(parser, flag, node_integer(parser, flag->type, true, flag->span));
}

/* A function's static variable starts when control first passes it [stmt.dcl]. After an exception
 * it is tried again. */
static Node *initialise_once(Parser *parser, Node *initialisation, Span span)
{
    Node *flag = new_guard_flag(parser, span);
    return node_if(parser, build_unary(parser, "!", flag, span),
                   node_comma(parser, initialisation, set_guard_flag(parser, flag)));
}

/* Hands the variable's destruction to atexit(), so that variables end in the reverse of the order
 * in which they started, however the program ends. NULL where there is nothing to destroy. */
static Node *destroy_at_exit(Parser *parser, Node *place)
{
    Node *destruction = destroy(parser, place);
    if (!destruction)
        return NULL;
    Routine *ending = routine_for_host(parser, "(end)", place->span);
    ending->body = destruction;
    Node *function = node_routine(parser, ending, place->span);
    return build_library_call(parser,
                              place->object->is_thread_local ? "__at_thread_exit" : "atexit",
                              nodes_of(parser, function, NULL), place->span);
}

/* Static memory starts as zeros, and clearing it again would make all its pages take room. */
static void skip_clearing(Node *value)
{
    if (value->kind != NODE_AGGREGATE)
        return;
    value->zeroes_first = false;
    array_each (element, &value->list)
        skip_clearing((*element)->left);
}

static ThreadStart *thread_start(Parser *parser, Span span)
{
    ThreadStart *start = &parser->thread_start;
    if (start->routine)
        return start;
    start->routine = routine_for_host(parser, "(thread start)", span);
    start->steps = node_statement(parser, NODE_SEQUENCE, span);
    /* The flag is set first, since one of the variables may use another. */
    Node *flag = new_guard_flag(parser, span);
    start->routine->body = node_if(parser, build_unary(parser, "!", flag, span),
                                   node_comma(parser, set_guard_flag(parser, flag), start->steps));
    return start;
}

/* As with g++, all of them start when the first is used [basic.start.dynamic]. */
Node *use_thread_local(Parser *parser, Node *place, const Object *object)
{
    assert(object->is_thread_local);
    bool needs_start = object->starts_with_thread || object->is_extern;
    if (!needs_start)
        return place;
    Node *call = build_routine_call(parser, thread_start(parser, place->span)->routine, NULL,
                                    &(Nodes){0}, place->span);
    return node_comma(parser, call, place);
}

/* Constant initialisation [basic.start.static] puts the bytes in the program. Anything else
 * needs code, which only the host can run: before main, or where a function declares it. */
static Node *finish_static(Parser *parser, Object *object)
{
    assert(object->is_static);
    extend_temporaries(parser, object->initialiser, true);
    find_constant_value(parser, object);
    arena_push(parser->arena, &parser->unit->statics, object);
    /* Not node_object(): a reference must be set here, and not followed. */
    Node *place = node_new(parser, NODE_OBJECT, object->type, object->span);
    place->object = object;
    place->category = CATEGORY_LVALUE;
    bool starts_at_run_time = object->initialiser && !object->value;
    if (starts_at_run_time)
        skip_clearing(object->initialiser);
    if (object->space != SPACE_GENERIC || (object->owner && object->owner->sides == ON_DEVICE)) {
        if (starts_at_run_time && type_size(object->type) > MAX_EVALUATED_BYTES)
            parser_fail(parser, object->span,
                        "'%s' is too large to have an initial value on the GPU: the limit is %d "
                        "MiB. Fill it with cudaMemcpyToSymbol or a kernel",
                        object->name, MAX_EVALUATED_BYTES >> 20);
        if (starts_at_run_time)
            parser_fail(parser, object->span,
                        "'%s' lives on the GPU, so its initial value must be a constant",
                        object->name);
        return NULL;
    }
    if (starts_at_run_time && !object->owner)
        evaluate_constant_parts(parser, object);
    Node *steps = node_statement(parser, NODE_SEQUENCE, object->span);
    if (starts_at_run_time)
        node_append(
            parser, steps,
            node_full_expression(parser, node_initialise(parser, place, object->initialiser)));
    node_append(parser, steps, destroy_at_exit(parser, place));
    if (!steps->list.count)
        return NULL;
    if (parser->at.scope->kind == SCOPE_BLOCK)
        return initialise_once(parser, steps, object->span);
    if (object->is_thread_local) {
        node_append(parser, thread_start(parser, object->span)->steps, steps);
        object->starts_with_thread = true;
        return NULL;
    }
    arena_push(parser->arena, &parser->startup,
               (Startup){.object = object,
                         .initialisation = steps,
                         .is_optional = span_is_system(object->span) || parser->at.template_depth});
    return NULL;
}

/* Computes the size of each dimension, and gives the type that knows where they are kept. */
static Type *run_time_type(Parser *parser, Node *statements, Type *written, const Nodes *counts,
                           int dimension)
{
    if (dimension == counts->count)
        return written;
    Node *count = counts->items[dimension];
    if (written->kind != TYPE_ARRAY || written->count == NONE)
        parser_unsupported(parser, count->span, "a run-time size in such a type is not supported");
    Type *element = run_time_type(parser, statements, written->target, counts, dimension + 1);
    if (!element->run_time_size && evaluate_constant(parser, count))
        return written;
    Node *size = build_binary(parser, "*", node_size_of(parser, element, count->span), count);
    size = node_remember(parser, statements,
                         node_convert(parser, size, type_basic(TYPE_UNSIGNED_LONG)));
    return type_new(parser->arena, (struct Type){.kind = TYPE_ARRAY,
                                                 .qualifiers = element->qualifiers,
                                                 .target = element,
                                                 .count = NONE,
                                                 .run_time_size = size->left->object});
}

/* An array with a run-time size lives on the heap: the variable is a reference to it. */
static Node *allocate_array(Parser *parser, Object *object, const Nodes *counts)
{
    Span span = object->span;
    Node *statements = node_statement(parser, NODE_SEQUENCE, span);
    Type *type = run_time_type(parser, statements, object->type, counts, 0),
         *element = type_innermost(type);
    Node *values =
        has_initialiser(parser)
            ? parse_initialiser_for(parser, type_array(parser->arena, object->type->target, NONE))
            : NULL;
    if (type_needs_destruction(element) ||
        (values && type->target->run_time_size && values->list.count > 1))
        parser_unsupported(parser, span, "a run-time size for such an array is not supported");
    Node *size = node_size_of(parser, type, span);
    Node *memory = build_library_call(
        parser, values ? "calloc" : "malloc",
        nodes_of(parser, size, values ? node_size(parser, 1, span) : NULL), span);
    object->type = type_reference(parser->arena, type, TYPE_REFERENCE);
    object->initialiser = node_convert(parser, memory, object->type);
    Node *array = node_object(parser, object, span);
    object->cleanup = build_library_call(parser, "free", nodes_of(parser, array, NULL), span);
    node_append(parser, statements, finish_local(parser, object));
    Node *each = initialise_by_default(parser, element, span);
    Node *count = build_binary(parser, "/", size, node_size_of(parser, element, span));
    if (each)
        node_append(
            parser, statements,
            node_initialise(parser, array, initialise_elements(parser, element, each, count)));
    if (values)
        node_append(parser, statements,
                    node_full_expression(parser, node_initialise(parser, array, values)));
    return statements;
}

static Node *parse_deduced_initialiser(Parser *parser, Object *object)
{
    if (!has_initialiser(parser))
        parser_fail(parser, object->span, "'%s' is declared 'auto', so it needs an initial value",
                    object->name);
    Node *value = parse_single_initialiser(parser);
    object->type = deduce_auto(parser, object->type, value);
    return convert_implicitly(parser, value, object->type);
}

static void read_initialiser(Parser *parser, void *data)
{
    Object *object = data;
    Type *type = object->type;
    if (object->space == SPACE_SHARED && has_initialiser(parser))
        parser_fail(parser, here(parser),
                    "a __shared__ variable cannot have an initial value; let "
                    "threads assign to it, then call __syncthreads()");
    if (type_has_auto(type)) {
        object->initialiser = parse_deduced_initialiser(parser, object);
    } else if (has_initialiser(parser)) {
        object->initialiser = parse_initialiser_for(parser, type);
        if (type->kind == TYPE_ARRAY && type->count == NONE)
            object->type =
                type_array(parser->arena, type->target, object->initialiser->type->count);
    } else if (type->kind == TYPE_ARRAY && type->count == NONE) {
        parser_fail(parser, object->span,
                    object->space == SPACE_SHARED ? "the array '%s' needs a size; for one that the "
                                                    "launch gives, write 'extern __shared__'"
                                                  : "the array '%s' needs a size",
                    object->name);
    } else if (object->space != SPACE_SHARED) {
        if (type_is_reference(type) ||
            (type_is_const(type) && type_is_scalar(type) && object->space == SPACE_GENERIC))
            parser_fail(parser, object->span,
                        type_is_const(type) ? "'%s' is const, so it needs an initial value"
                                            : "'%s' is a reference, so it needs an initial value",
                        object->name);
        object->initialiser = initialise_by_default(parser, type, object->span);
    }
    type_require_complete(parser, object->type, object->span);
    type_require_concrete(parser, object->type, object->span);
}

static void name_object(Parser *parser, Scope *scope, Object *object, const char *unsupported)
{
    scope_declare(parser, scope,
                  (Entity){.kind = ENTITY_OBJECT,
                           .name = object->name,
                           .span = object->span,
                           .object = object,
                           .unsupported = unsupported});
    if (parser->at.body)
        map_put(parser->arena, &parser->at.body->ended, object->name, object);
}

/* The name is declared before its initialiser is read, since that may use it
 * [basic.scope.pdecl]. Until then the object counts as extern. */
static Object *find_or_make_object(Parser *parser, int storage, const Declarator *declarator)
{
    const QualifiedName *name = &declarator->name;
    Type *type = type_qualified(parser->arena, declarator->type,
                                storage & IS_CONSTEXPR ? QUALIFIER_CONST : 0);
    Scope *scope = name->qualifier ? name->qualifier : parser->at.scope;
    bool names_global =
        (storage & IS_EXTERN) && !declarator->attributes.is_shared && scope->kind == SCOPE_BLOCK;
    Scope *home = names_global ? scope_namespace(scope) : scope;
    Object *object = announced_object(parser, name, home, storage);
    if (object) {
        check_redeclared_type(parser, object, type, name->span);
    } else {
        object = object_new(parser, name->text, type, name->span);
        place_object(parser, object, storage, &declarator->attributes);
        object->is_extern = true;
        name_object(parser, home, object, declarator->attributes.unsupported);
    }
    if (home != scope)
        name_object(parser, scope, object, NULL);
    return object;
}

Node *declare_variable(Parser *parser, const Specifiers *specifiers, Declarator *declarator)
{
    int storage = specifiers->storage;
    if (declarator->type->kind == TYPE_VOID)
        parser_fail(parser, declarator->name.span, "a variable cannot have type void");
    Object *object = find_or_make_object(parser, storage, declarator);
    /* A declaration that is no definition [basic.def]. */
    bool only_announces =
        (storage & IS_EXTERN) || (parser->at.scope->kind == SCOPE_CLASS && !(storage & IS_INLINE));
    if (!has_initialiser(parser) && (only_announces || object->initialiser))
        return NULL;
    if (!object->is_extern)
        parser_fail(parser, declarator->name.span, "'%s' is already defined", object->name);
    object->is_extern = false;
    if (declarator->has_run_time_count)
        return allocate_array(parser, object, &declarator->counts);
    /* In `int S::x = y;`, y is looked up in S. */
    Scope *outer = parser->at.scope;
    parser->at.scope = declarator->scope;
    if (!parser_try(parser, read_initialiser, object)) {
        object->failure = parser->failure;
        skipped_note_variable(parser, object);
        parser_raise(parser, object->failure);
    }
    parser->at.scope = outer;
    return object->is_static ? finish_static(parser, object) : finish_local(parser, object);
}

Node *declare_local(Parser *parser, const char *name, Type *type, Node *value, Span span)
{
    if (type_has_auto(type))
        type = deduce_auto(parser, type, value);
    Object *object = object_new(parser, name, type, span);
    object->initialiser = convert_implicitly(parser, value, type);
    if (name)
        name_object(parser, parser->at.scope, object, NULL);
    return finish_local(parser, object);
}

/* The hidden variable of `auto [a, b] = array`. */
Node *declare_array_copy(Parser *parser, Node *array, Span span)
{
    Object *object = object_new(parser, NULL, array->type, span);
    object->initialiser = initialise_as_copy(parser, array->type, array);
    return finish_local(parser, object);
}
