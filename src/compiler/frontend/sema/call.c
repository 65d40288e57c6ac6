/* Building calls [expr.call]. A class is passed as the address of a copy, which the caller
 * destroys. */
#include "compiler/frontend/sema/call.h"

#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"

/* A default argument is read at each call, with the names in sight at its declaration
 * [dcl.fct.default]. */
static Node *parse_default(Parser *parser, const Formal *formal, Span span)
{
    assert(formal->default_argument.token);
    Context outer = parser->at;
    parser_descend(parser);
    parser->at.token = formal->default_argument.token;
    parser->at.scope = formal->default_argument.scope;
    parser->at.split = 0;
    parser->at.in_angles = false;
    if (!span_is_system(span))
        parser->at.blame = span;
    Node *value = parse_initialiser(parser);
    parser->at = outer;
    value->span = span;
    return value;
}

static Node *pass_as(Parser *parser, Node *argument, Type *type)
{
    Node *value = convert_implicitly(parser, argument, type);
    return type->kind == TYPE_RECORD ? node_address(parser, node_materialise(parser, value))
                                     : value;
}

/* The default argument promotions [expr.call]. They are why printf's %f takes a float too. */
static Node *pass_through_ellipsis(Parser *parser, Node *argument)
{
    Node *value = node_value(parser, argument);
    /* Traits ask which overload takes a class, and never make the call. */
    if (value->type->kind == TYPE_RECORD && parser->at.unevaluated)
        return value;
    if (!type_is_scalar(value->type))
        fail_ellipsis(parser, argument);
    if (value->type->kind == TYPE_FLOAT)
        return node_convert(parser, value, type_basic(TYPE_DOUBLE));
    return type_is_integer(value->type) ? node_convert(parser, value, type_promoted(value->type))
                                        : value;
}

Nodes convert_arguments(Parser *parser, Type *type, const Routine *routine, const Nodes *arguments,
                        Span span)
{
    assert(type->kind == TYPE_FUNCTION);
    Nodes converted = {0};
    if (arguments->count > type->list.count && !type->is_variadic)
        fail_argument_count(parser, type, routine, arguments->count, span);
    for (int i = 0; i < MAXIMUM(arguments->count, type->list.count); i++) {
        if (i >= arguments->count &&
            (!routine || !routine->formals.items[i].default_argument.token))
            fail_argument_count(parser, type, routine, arguments->count, span);
        Node *argument = i < arguments->count
                             ? arguments->items[i]
                             : parse_default(parser, &routine->formals.items[i], span);
        arena_push(parser->arena, &converted,
                   i < type->list.count ? pass_as(parser, argument, type->list.items[i])
                                        : pass_through_ellipsis(parser, argument));
    }
    return converted;
}

static void warn_of_deprecation(Parser *parser, const Routine *routine, Span span)
{
    const char *reason = routine->attributes.deprecated;
    if (span_is_system(routine->span))
        parser_warn(parser, span, "'%s' is deprecated: %p", routine->name,
                    parser_sentence(parser, reason));
    else
        parser_warn(parser, span, "'%s' is deprecated: %s", routine->name, reason);
}

/* A function for both sides may call anything: only the linker knows which side reaches it. */
static void check_side(Parser *parser, Routine *routine, Span span)
{
    const Routine *caller = parser->at.routine;
    if (!caller || caller->sides == ON_BOTH || parser->at.unevaluated || span_is_system(span))
        return;
    Side side = caller->sides == ON_HOST ? SIDE_HOST : SIDE_DEVICE;
    if (routine_for_side(routine, side))
        return;
    if (span_is_system(routine->span) &&
        libraries_find_name(parser->file->libraries, ENTRY_DEVICE_RUNTIME, routine->name))
        parser_unsupported(parser, span,
                           "calling %s from the GPU (dynamic parallelism) is not supported",
                           routine->name);
    parser_fail(parser, span, "%p", routine_wrong_side(parser->arena, routine, side));
}

void routine_note_call(Parser *parser, Routine *routine, Span span)
{
    if (routine->attributes.deprecated)
        warn_of_deprecation(parser, routine, span);
    check_side(parser, routine, span);
    routine_reference(parser, routine, span);
}

/* In decltype or sizeof no object is made, so its class need not be complete. */
static Node *finish_call(Parser *parser, Node *call)
{
    if (call->type->kind == TYPE_RECORD && !parser->at.unevaluated)
        type_require_complete(parser, call->type, call->span);
    else if (call->type->kind == TYPE_RECORD)
        type_is_complete(parser, call->type);
    else
        call->type = type_unqualified(parser->arena, call->type);
    return node_referent(parser, call);
}

static Node *implicit_object(Parser *parser, const Routine *routine, Span span)
{
    if (!scope_find_first(parser, "this"))
        parser_fail(parser, span, "the method '%s' needs an object to be called on",
                    routine->full_name);
    return node_dereference(parser, build_this(parser, span));
}

Node *build_routine_call(Parser *parser, Routine *routine, Node *object, const Nodes *arguments,
                         Span span)
{
    if (routine->attributes.is_global)
        parser_fail(parser, span,
                    "'%s' is a kernel, so it must be launched: %s<<<blocks, threads>>>(...)",
                    routine->name, routine->name);
    routine_note_call(parser, routine, span);
    Node *call = node_new(parser, NODE_CALL, routine_result(parser, routine, span), span);
    call->routine = routine;
    if (routine->has_this) {
        object = object ? object : implicit_object(parser, routine, span);
        if (type_base_distance(object->type, routine->owner->type) == NONE)
            parser_fail(parser, span, "the method '%s' needs an object of its class",
                        routine->full_name);
        node_append(parser, call, node_address(parser, node_materialise(parser, object)));
    }
    Nodes converted = convert_arguments(parser, routine->type, routine, arguments, span);
    array_each (argument, &converted)
        node_append(parser, call, *argument);
    if (routine->type->is_variadic)
        check_format(parser, routine, &converted);
    /* In `make().static_method()` the object is still evaluated. */
    if (object && !routine->has_this)
        return node_comma(parser, node_discarded(parser, object), finish_call(parser, call));
    return finish_call(parser, call);
}

/* This is how `cout << x` finds an operator that is declared inside namespace std. */
static void add_argument_dependent(Parser *parser, OverloadCall *call, const char *name)
{
    Entities own = call->candidates;
    call->candidates = (Entities){0};
    array_each (entity, &own)
        if (entity_is_function(*entity))
            arena_push(parser->arena, &call->candidates, *entity);
    array_each (argument, &call->arguments) {
        scope_find_by_argument(parser, (*argument)->type, name, &call->candidates);
        if ((*argument)->kind != NODE_OVERLOADS)
            continue;
        array_each (function, &(*argument)->name->found)
            if (!span_is_system((*function)->span))
                scope_find_by_argument(parser, entity_signature(*function)->type, name,
                                       &call->candidates);
    }
}

/* The object of a call that names none, or NULL. Static methods need none, so a lambda may call
 * them without capturing `this`. */
static Node *own_object(Parser *parser, const Entities *methods, Span span)
{
    const Entity *self = scope_find_first(parser, "this");
    int static_count = 0;
    array_each (method, methods)
        static_count += !entity_signature(*method)->has_this;
    if (!self || parser->at.unevaluated || static_count == methods->count)
        return NULL;
    if (static_count && self->object && self->object->owner != parser->at.routine)
        parser_unsupported(parser, span,
                           "capture 'this': choosing between static and other methods without it "
                           "is not supported");
    return node_dereference(parser, build_this(parser, span));
}

/* g++ finds `sort(v.begin(), v.end())` in std, where its iterators are classes. Ours are pointers.
 */
static void refuse_lookup_by_iterator(Parser *parser, const QualifiedName *name,
                                      const Nodes *arguments)
{
    const Entity *std = scope_own(parser->global, "std");
    if (!name->qualifier && arguments->count && arguments->items[0]->type->kind == TYPE_POINTER &&
        std && std->scope && scope_own(std->scope, name->text))
        parser_fail(parser, name->span,
                    "write 'std::%s': finding it through a pointer or an iterator is not supported",
                    name->text);
}

/* A qualified name turns off argument-dependent lookup, and virtual dispatch too. */
static Node *call_by_name(Parser *parser, const Node *overloads, Nodes arguments, Span span)
{
    const QualifiedName *name = overloads->name;
    OverloadCall call = {.name = name,
                         .candidates = name->found,
                         .object = overloads->left,
                         .arguments = arguments,
                         .span = span};
    bool is_member = name->found.count && name->found.items[0]->owner;
    if (name->conversion && is_member)
        call.candidates = conversions_named(parser, name);
    if (!name->qualifier && !is_member)
        add_argument_dependent(parser, &call, name->text);
    if (!call.candidates.count) {
        refuse_lookup_by_iterator(parser, name, &arguments);
        name_fail_undeclared(parser, name);
    }
    if (is_member && !call.object)
        call.object = own_object(parser, &call.candidates, span);
    /* The user's overloads do not hide the standard's own, which only <new> declares here. */
    if (string_starts_with(name->text, "operator ") && !overload_choose(parser, &call))
        name_check_library(parser, name);
    Routine *routine = overload_resolve(parser, &call);
    Node *result = build_routine_call(
        parser, routine, routine->has_this ? call.object : overloads->left, &arguments, span);
    if (!is_member && span_is_system(routine->span) && string_starts_with(name->text, "operator "))
        note_allocator_call(parser, result, name->text);
    return name->qualifier ? result : dispatch_virtually(parser, result);
}

Node *build_call(Parser *parser, Node *callee, Nodes arguments, Span span)
{
    if (callee->kind == NODE_OVERLOADS)
        return call_by_name(parser, callee, arguments, span);
    if (callee->type->kind == TYPE_RECORD && type_is_complete(parser, callee->type) &&
        scope_find_inside(parser, callee->type->record->scope, "operator()").count) {
        callee->span = span;
        return build_method_call(parser, callee, "operator()", arguments);
    }
    Node *pointer = convert_to_operand(parser, callee);
    if (pointer->type->kind != TYPE_POINTER || pointer->type->target->kind != TYPE_FUNCTION)
        parser_fail(parser, callee->span,
                    pointer->type->kind == TYPE_POINTER
                        ? "'%s' has type '%s', so it cannot be called; an index goes in [ ]"
                        : "'%s' has type '%s', so it cannot be called",
                    parser_quote(parser, callee->span), spell(parser, callee->type));
    Type *type = pointer->type->target;
    Node *call = node_wrap(parser, NODE_CALL, type->target, pointer);
    call->span = span;
    call->list = convert_arguments(parser, type, NULL, &arguments, span);
    return finish_call(parser, call);
}

Node *build_library_call(Parser *parser, const char *text, Nodes arguments, Span span)
{
    QualifiedName name = {.text = text, .span = span};
    for (Entity *entity = scope_own(parser->global, text); entity; entity = entity->next)
        if (span_is_system(entity->span))
            arena_push(parser->arena, &name.found, entity);
    if (!name.found.count)
        parser_fail(parser, span, "this needs '%s', which the prelude does not declare", text);
    OverloadCall call = {
        .name = &name, .candidates = name.found, .arguments = arguments, .span = span};
    return build_routine_call(parser, overload_resolve(parser, &call), NULL, &arguments, span);
}

/* Inside a class its own operators would hide the free ones, which must still be considered. */
static Entities free_operators(Parser *parser, const char *name)
{
    Scope *scope = parser->at.scope;
    if (scope_record(scope))
        parser->at.scope = scope_namespace(scope);
    Entities found = scope_find(parser, name);
    parser->at.scope = scope;
    return found;
}

/* The candidates of [over.match.oper]: methods of the first operand, and free functions. The
 * built-in operator is the caller's fallback, and does not compete with them. */
Node *build_operator_call(Parser *parser, const char *symbol, Nodes operands, Span span)
{
    assert(operands.count == 1 || operands.count == 2);
    const char *name = arena_format(parser->arena, "operator%s", symbol);
    OverloadCall call = {.name = NULL,
                         .candidates = free_operators(parser, name),
                         .arguments = operands,
                         .is_operator = true,
                         .span = span};
    add_argument_dependent(parser, &call, name);
    Type *first = operands.items[0]->type;
    /* With no class in sight, only an operator written for the enumeration may take over. */
    call.forbids_user_conversions =
        first->kind != TYPE_RECORD && (*array_last(&operands))->type->kind != TYPE_RECORD;
    if (first->kind == TYPE_RECORD && type_is_complete(parser, first)) {
        Entities methods = scope_find_inside(parser, first->record->scope, name);
        array_each (method, &methods)
            arena_push(parser->arena, &call.candidates, *method);
    }
    Routine *routine = overload_choose(parser, &call);
    if (!routine)
        return NULL;
    overload_check(parser, &call, routine);
    if (!routine->has_this)
        return build_routine_call(parser, routine, NULL, &operands, span);
    Nodes rest = {
        .items = operands.items + 1, .count = operands.count - 1, .capacity = operands.count - 1};
    return dispatch_virtually(parser,
                              build_routine_call(parser, routine, operands.items[0], &rest, span));
}
