/* Virtual functions [class.virtual]. A class that has any starts with a pointer to its vtable,
 * an array of their addresses. Each constructor and destructor points it at its own class's
 * vtable. The host and the GPU have vtables of their own, so an object's virtual functions work
 * only on the side that made it. */
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"

/* The pointer comes before the first member, so this looks ahead. */
static bool body_says_virtual(Parser *parser)
{
    const Token *token = parser->at.token;
    while (token->kind != TOKEN_END && !token_is(token, "}") && !token_is(token, "virtual"))
        token = token_after_group(parser, token);
    return token_is(token, "virtual");
}

void record_reserve_vtable(Parser *parser, Record *record)
{
    assert(record->state == RECORD_BEING_DEFINED);
    bool inherits = record->base && record->base->record->vtable;
    if (!inherits && !body_says_virtual(parser))
        return;
    /* The pointer would go before the base, and every base here is at offset 0. */
    if (!inherits && record->used_bits)
        parser_unsupported(
            parser, record->span,
            "adding virtual functions to a base class that has data but none is not supported");
    record->used_bits = MAXIMUM(record->used_bits, 8 * sizeof(Address));
    record->alignment = MAXIMUM(record->alignment, (int)sizeof(Address));
    record->vtable = object_new(parser, "the table of virtual functions", NULL, record->span);
    record->vtable->is_static = true;
    record->vtable->vtable_of = record;
}

/* Destructors override each other though their names differ [class.virtual]. */
static bool overrides(const Routine *routine, const Routine *inherited)
{
    if (routine->role == ROLE_DESTRUCTOR || inherited->role == ROLE_DESTRUCTOR)
        return routine->role == inherited->role;
    return string_equal(routine->name, inherited->name) &&
           routine_same_signature(routine, inherited);
}

/* An overrider takes the entry of the function that it overrides, so one index is right for
 * every derived class. */
static void enter_in_vtable(Parser *parser, Record *record, Routine *routine)
{
    int index = 0;
    while (index < record->virtuals.count && !overrides(routine, record->virtuals.items[index]))
        index++;
    if (index < record->virtuals.count)
        record->virtuals.items[index] = routine;
    else if (routine->must_override)
        parser_fail(parser, routine->span,
                    "'%s' is marked 'override', but no base class has such a virtual function",
                    routine_signature(parser, routine));
    else if (routine->is_virtual)
        arena_push(parser->arena, &record->virtuals, routine);
    else
        return;
    routine->is_virtual = true;
    routine->vtable_index = index;
}

/* What C++ would call through the table, but has no entry in ours. */
static void check_unreachable_overrides(Parser *parser, const Record *record)
{
    if (scope_own(record->scope, "operator delete"))
        parser_unsupported(parser, record->span,
                           "an operator delete that overrides a base's is not supported");
    array_each (entry, &record->virtuals) {
        const Types *list = &(*entry)->type->list;
        if ((*entry)->owner != record && string_equal((*entry)->name, "operator=") &&
            list->count == 1 && type_without_reference(list->items[0])->record == record)
            parser_unsupported(
                parser, parser->at.token[-1].span,
                "an implicit operator= that overrides a virtual one is not supported");
    }
}

void record_fill_vtable(Parser *parser, Record *record)
{
    if (record->base)
        array_each (inherited, &record->base->record->virtuals)
            arena_push(parser->arena, &record->virtuals, *inherited);
    if (record->destructor)
        enter_in_vtable(parser, record, record->destructor);
    array_each (entity, &record->scope->entities) {
        Routine *routine = (*entity)->routine;
        if (routine && routine->owner == record && routine->has_this &&
            routine->role != ROLE_CONSTRUCTOR)
            enter_in_vtable(parser, record, routine);
    }
    if (record->base && record->base->record->vtable)
        check_unreachable_overrides(parser, record);
    if (record->vtable)
        record->vtable->type =
            type_array(parser->arena, type_pointer(parser->arena, type_basic(TYPE_VOID)),
                       record->virtuals.count);
}

void type_require_concrete(Parser *parser, Type *type, Span span)
{
    type = type_innermost(type);
    if (type->kind != TYPE_RECORD)
        return;
    array_each (routine, &type->record->virtuals)
        if ((*routine)->is_pure)
            parser_fail(parser, span, "no '%s' can be made, since it does not define '%s'",
                        spell(parser, type), routine_signature(parser, *routine));
}

/* The first word of the object that `pointer` points to, as a pointer to `entry`s. */
static Node *vtable_pointer(Parser *parser, Node *pointer, Type *entry)
{
    Type *table = type_pointer(parser->arena, entry);
    return node_dereference(parser,
                            node_convert(parser, pointer, type_pointer(parser->arena, table)));
}

/* Any entry may be called once an object exists, so all their bodies are needed. */
Node *point_at_own_vtable(Parser *parser, const Routine *routine)
{
    const Record *record = routine->owner;
    if (!record->vtable)
        return NULL;
    array_each (entry, &record->virtuals)
        routine_reference(parser, *entry, routine->span);
    Node *self = node_value(parser, node_object(parser, routine->this_object, NO_SPAN));
    Node *table = node_value(parser, node_object(parser, record->vtable, routine->span));
    return node_initialise(parser, vtable_pointer(parser, self, table->type->target), table);
}

/* The type of a method as a plain function, whose first parameter is the object. */
static Type *type_with_object(Parser *parser, Type *method, Type *object)
{
    struct Type function = *method;
    function.list = (Types){0};
    arena_push(parser->arena, &function.list, object);
    array_each (parameter, &method->list)
        arena_push(parser->arena, &function.list, *parameter);
    return type_new(parser->arena, function);
}

/* `p->f(x)` becomes `(*p's vtable[index])(p, x)`. The object is used twice, so it is evaluated
 * first into a hidden variable. */
Node *dispatch_virtually(Parser *parser, Node *result)
{
    Node *call = result && result->kind == NODE_DEREFERENCE ? result->left : result;
    if (!call || call->kind != NODE_CALL || !call->routine || !call->routine->is_virtual)
        return result;
    Routine *method = call->routine;
    Node *steps = node_statement(parser, NODE_SEQUENCE, call->span);
    if (name_is_assignment(method->name) && call->list.count == 2) {
        Node **right = &call->list.items[1];
        if (type_is_reference((*right)->type))
            *right =
                node_convert(parser, *right, type_pointer(parser->arena, (*right)->type->target));
        *right = node_remember(parser, steps, *right);
    }
    Node *object = call->list.items[0] = node_remember(parser, steps, call->list.items[0]);
    Type *entry = type_pointer(parser->arena, type_with_object(parser, method->type, object->type));
    Node *index = node_integer(parser, type_basic(TYPE_INT), method->vtable_index, call->span);
    Node *table = node_value(parser, vtable_pointer(parser, object, entry));
    Node *function = node_dereference(parser, node_offset(parser, table, index, 1));
    call->left = node_comma(parser, steps, node_value(parser, function));
    call->routine = NULL;
    call->overridden = method;
    return result;
}
