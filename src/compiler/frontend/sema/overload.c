/* Overload resolution [over.match]: of the functions that can take the arguments, the best fits
 * every argument at least as well as any other does. */
#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/skipped.h"
#include "compiler/frontend/templates/templates.h"

typedef struct ViableFunction {
    Entity *entity;
    Routine *routine;
    ConversionSequence *sequences; /* The object's, then each argument's. */
} ViableFunction;

/* A method takes its object as if by a reference: the implicit object parameter
 * [over.match.funcs]. */
static ConversionSequence object_sequence(Parser *parser, const Node *object,
                                          const Routine *routine)
{
    if (!object || !routine->has_this || routine->role == ROLE_CONSTRUCTOR)
        return (ConversionSequence){.rank = RANK_EXACT};
    if (object->type->qualifiers & ~routine->this_qualifiers)
        return (ConversionSequence){.rank = RANK_NONE};
    return (ConversionSequence){
        .rank = RANK_EXACT,
        .binding = BINDS_LVALUE_REFERENCE,
        .referent = type_qualified(parser->arena, routine->owner->type, routine->this_qualifiers)};
}

/* Default arguments come last, so if the first that is missing has one, all do. */
static bool accepts_count(const Routine *routine, int count)
{
    if (count > routine->formals.count)
        return routine->type->is_variadic;
    return count == routine->formals.count || routine->formals.items[count].default_argument.token;
}

/* A viable function can take the arguments at all [over.match.viable]. A template is first
 * turned into a function, by deduction. */
static bool is_viable(Parser *parser, const OverloadCall *call, ViableFunction *candidate)
{
    Nodes arguments = call->arguments;
    const Node *object = call->object;
    int first = 1;
    /* A method and a free operator are compared operand by operand, so both count from 0. */
    if (call->is_operator && entity_signature(candidate->entity)->has_this) {
        object = *arguments.items++;
        arguments.count--;
    } else if (call->is_operator) {
        first = 0;
    }
    Routine *routine = candidate->entity->routine;
    if (!routine)
        routine = deduce_call(parser, candidate->entity->template, call->name, &arguments);
    else if (call->name && call->name->has_arguments)
        return false;
    if (!routine || !accepts_count(routine, arguments.count) ||
        (routine->is_explicit && call->forbids_explicit))
        return false;
    candidate->routine = routine;
    candidate->sequences =
        arena_array(parser->arena, ConversionSequence, call->arguments.count + 1);
    candidate->sequences[0] = object_sequence(parser, object, routine);
    for (int i = 0; i < arguments.count; i++) {
        ConversionSequence *sequence = &candidate->sequences[first + i];
        *sequence =
            i < routine->type->list.count
                ? conversion_sequence(parser, arguments.items[i], routine->type->list.items[i],
                                      !call->forbids_user_conversions)
                : (ConversionSequence){.rank = RANK_ELLIPSIS};
        if (sequence->rank >= RANK_NONE)
            return false;
    }
    return candidate->sequences[0].rank < RANK_NONE;
}

/* Negative where `a` is the better [over.ics.rank]. */
static int compare_sequences(ConversionSequence a, ConversionSequence b)
{
    if (a.is_list != b.is_list)
        return b.is_list - a.is_list;
    if (a.rank != b.rank)
        return a.rank - b.rank;
    if (!a.binding || !b.binding)
        return 0;
    if (a.binding != b.binding)
        return a.binding - b.binding;
    /* A method counts as one of the object's own class, though `using` brought it from a base. */
    bool are_alike = type_equal_unqualified(a.referent, b.referent) ||
                     (a.referent->record && b.referent->record && a.rank == RANK_EXACT);
    int ours = a.referent->qualifiers, theirs = b.referent->qualifiers;
    return are_alike ? ((ours & ~theirs) != 0) - ((theirs & ~ours) != 0) : 0;
}

/* The tie-breakers of [over.match.best]: a plain function beats a template, and a more
 * specialised template beats another. Besides, the user's function beats ours, since our headers
 * declare more than the real ones do. */
static bool wins_tie(Parser *parser, const Routine *a, const Routine *b, int count)
{
    /* A method hides the one with its parameters that `using` brought from a base. */
    if (a->owner && b->owner && a->owner != b->owner && routine_same_signature(a, b))
        return type_base_distance(a->owner->type, b->owner->type) != NONE;
    if (span_is_system(a->span) != span_is_system(b->span) && (!a->template || b->template) &&
        !span_is_system(a->span))
        return true;
    if (!a->template || !b->template)
        return !a->template && b->template;
    return span_is_system(a->span) == span_is_system(b->span) &&
           template_is_more_specialised(parser, a->template, b->template, count);
}

/* No worse for any argument, and better for one [over.match.best]. */
static bool is_better(Parser *parser, const OverloadCall *call, const ViableFunction *a,
                      const ViableFunction *b)
{
    bool has_better = false;
    for (int i = 0; i <= call->arguments.count; i++) {
        int order = compare_sequences(a->sequences[i], b->sequences[i]);
        if (order > 0)
            return false;
        has_better |= order < 0;
    }
    return has_better || wins_tie(parser, a->routine, b->routine, call->arguments.count);
}

/* A using-declaration or a second namespace of our headers may offer the same function again. */
static bool are_interchangeable(const Routine *a, const Routine *b)
{
    bool are_ours = span_is_system(a->span) && span_is_system(b->span);
    return (are_ours || a->owner != b->owner) && types_equal(&a->type->list, &b->type->list);
}

/* "Better" is only a partial order. So one pass finds the only function that could be the best,
 * and a second checks that it beats all the others. */
Routine *overload_choose(Parser *parser, OverloadCall *call)
{
    ARRAY(ViableFunction) viable = {0};
    array_each (entity, &call->candidates) {
        ViableFunction candidate = {.entity = *entity};
        if (entity_is_function(*entity) && is_viable(parser, call, &candidate))
            arena_push(parser->arena, &viable, candidate);
    }
    if (!viable.count)
        return NULL;
    const ViableFunction *best = viable.items;
    array_each (other, &viable)
        if (other != best && is_better(parser, call, other, best))
            best = other;
    array_each (other, &viable)
        if (other != best && !is_better(parser, call, best, other) &&
            !are_interchangeable(best->routine, other->routine))
            call->ambiguous_with = other->routine;
    call->chosen = best->entity;
    call->sequences = best->sequences;
    return best->routine;
}

static bool passes_list_as_array(const OverloadCall *call, const Routine *routine)
{
    for (int i = 0; i < MINIMUM(call->arguments.count, routine->type->list.count); i++)
        if (call->arguments.items[i]->kind == NODE_BRACES &&
            type_without_reference(routine->type->list.items[i])->kind == TYPE_ARRAY)
            return true;
    return false;
}

void overload_check(Parser *parser, const OverloadCall *call, const Routine *routine)
{
    assert(call->chosen && routine);
    entity_check_use(parser, call->chosen, call->span);
    if (call->ambiguous_with && call->ambiguous_with->failure)
        parser_raise(parser, call->ambiguous_with->failure);
    if (call->ambiguous_with && passes_list_as_array(call, routine))
        parser_unsupported(parser, call->span,
                           "choosing an overload by the length of a list is not supported");
    if (call->ambiguous_with && routine->has_c_linkage && call->ambiguous_with->has_c_linkage &&
        routine_same_signature(routine, call->ambiguous_with))
        parser_unsupported(
            parser, call->span,
            "declaring one extern \"C\" function in two namespaces is not supported");
    if (call->ambiguous_with)
        parser_fail(parser, call->span,
                    "this call is ambiguous: both '%s' and '%s' fit; cast an argument to choose",
                    routine_signature(parser, routine),
                    routine_signature(parser, call->ambiguous_with));
    skipped_check_call(parser, call, routine);
    if (routine->is_deleted)
        parser_fail(parser, call->span, "this needs '%s', which is deleted",
                    routine_signature(parser, routine));
}

Routine *overload_resolve(Parser *parser, OverloadCall *call)
{
    Routine *routine = overload_choose(parser, call);
    if (!routine)
        fail_call(parser, call);
    overload_check(parser, call, routine);
    return routine;
}

Routine *overload_pick(Parser *parser, const Node *overloads, Type *type)
{
    assert(overloads->kind == NODE_OVERLOADS);
    const QualifiedName *name = overloads->name;
    Routine *picked = NULL;
    array_each (entity, &name->found) {
        Routine *routine = name->has_arguments ? NULL : (*entity)->routine;
        if ((*entity)->template && entity_is_function(*entity))
            routine = deduce_function(parser, (*entity)->template, name, type);
        if (!routine || (type && !types_equal(&routine->type->list, &type->list)) ||
            (type && !type_has_auto(type->target) &&
             !type_equal(routine_result(parser, routine, overloads->span), type->target)))
            continue;
        entity_check_use(parser, *entity, overloads->span);
        if (picked && !type && span_is_system(picked->span) == span_is_system(routine->span))
            return NULL;
        if (!picked || wins_tie(parser, routine, picked, NONE))
            picked = routine;
    }
    return picked;
}
