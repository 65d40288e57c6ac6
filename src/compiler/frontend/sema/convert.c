/* Conversions and casts. The first half measures a conversion sequence, and the second half
 * builds the conversion. The two must agree on what is possible. */
#include "compiler/frontend/sema/convert.h"

#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/initialiser.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/templates/templates.h"

/* Added to a rank, to order conversions of one kind. A base class adds its distance. */
enum { ADDS_QUALIFIER = 1, TO_VOID_POINTER = 50, POINTER_TO_BOOL = 60 };

/* Taken off: `enum E : char` is a char before it is an int. */
enum { TO_DECLARED_BASE = 1 };

static const ConversionSequence no_conversion = {.rank = RANK_NONE};

Type *initializer_list_element(Type *type)
{
    bool is_list = type->kind == TYPE_RECORD && type->record->known == KNOWN_INITIALIZER_LIST;
    return is_list ? type->record->arguments.items[0] : NULL;
}

static bool keeps_qualifiers(Type *from, Type *to)
{
    return !(from->qualifiers & ~to->qualifiers & ~QUALIFIER_RESTRICT);
}

/* A qualification conversion [conv.qual], as from `float **` to `const float *const *`. Each
 * level above a new const must be const too, or a write could smuggle in a pointer to const. */
static bool only_adds_qualifiers(Type *from, Type *to)
{
    if (!keeps_qualifiers(from, to))
        return false;
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER && type_is_const(to))
        return only_adds_qualifiers(from->target, to->target);
    return type_equal_unqualified(from, to);
}

/* A template's instance has no base until its body has been read. */
static int base_distance(Parser *parser, Type *from, Type *to)
{
    if (from->kind != TYPE_RECORD || to->kind != TYPE_RECORD)
        return NONE;
    if (from->record != to->record)
        type_is_complete(parser, from);
    return type_base_distance(from, to);
}

static int pointer_rank(Parser *parser, Type *from, Type *to)
{
    if (only_adds_qualifiers(from, to))
        return type_equal(from, to) ? RANK_EXACT : RANK_EXACT + ADDS_QUALIFIER;
    if (!keeps_qualifiers(from, to))
        return RANK_NONE;
    if (to->kind == TYPE_VOID)
        return RANK_CONVERSION + TO_VOID_POINTER + (from->qualifiers != to->qualifiers);
    int distance = base_distance(parser, from, to);
    return distance == NONE ? RANK_NONE : RANK_CONVERSION + distance;
}

/* The function that an overloaded name [over.over], or a lambda without captures, means as a
 * `to`. */
static Routine *function_for(Parser *parser, Node *from, Type *to)
{
    Type *function = to->kind == TYPE_POINTER ? to->target : to;
    if (from->kind == NODE_OVERLOADS)
        return from->left
                   ? NULL
                   : overload_pick(parser, from, function->kind == TYPE_FUNCTION ? function : NULL);
    Routine *lambda = from->type->kind == TYPE_RECORD ? from->type->record->as_function : NULL;
    if (!lambda || function->kind != TYPE_FUNCTION)
        return NULL;
    routine_result(parser, lambda, from->span);
    return type_equal(lambda->type, function) ? lambda : NULL;
}

/* The rank of a standard conversion sequence [over.ics.scs]: to a scalar, without the help of a
 * class. */
static int standard_rank(Parser *parser, Node *from, Type *to)
{
    const Routine *function = function_for(parser, from, to);
    Type *type = type_decayed(parser->arena, function ? function->type : from->type);
    if (type_equal_unqualified(type, to))
        return RANK_EXACT;
    if (type_is_arithmetic(type) && type_is_arithmetic(to) && to->kind != TYPE_ENUM) {
        TypeKind promoted = type->kind == TYPE_FLOAT ? TYPE_DOUBLE : type_promoted(type)->kind;
        if (type->kind == TYPE_ENUM && to->kind == type->target->kind)
            return RANK_PROMOTION - TO_DECLARED_BASE;
        return to->kind == promoted ? RANK_PROMOTION : RANK_CONVERSION;
    }
    if (to->kind == TYPE_BOOL && type->kind == TYPE_POINTER)
        return RANK_CONVERSION + POINTER_TO_BOOL;
    if ((to->kind == TYPE_POINTER || to->kind == TYPE_NULLPTR) && node_is_null(from))
        return RANK_CONVERSION;
    if (to->kind != TYPE_POINTER || type->kind != TYPE_POINTER)
        return RANK_NONE;
    if (from->kind == NODE_STRING && to->target->kind == TYPE_CHAR && !to->target->qualifiers)
        return RANK_CONVERSION; /* Old code does this, and compilers let it. */
    return pointer_rank(parser, type->target, to->target);
}

/* An expression that is only measured, and never runs. */
static Node *result_stand_in(Parser *parser, Type *type, Span span)
{
    return node_referent(parser, node_new(parser, NODE_OPERAND, type, span));
}

/* A class's conversion operator hides only those of its bases that give the same type. */
static Entities conversion_operators(Parser *parser, Type *type)
{
    Entities all = {0};
    for (; type; type = type->record->base) {
        int derived = all.count;
        for (Entity *own = scope_own(type->record->scope, CONVERSION_NAME); own; own = own->next) {
            bool is_hidden = false;
            parser_count_search(parser, derived);
            for (int i = 0; i < derived && own->routine; i++)
                is_hidden |=
                    all.items[i]->routine &&
                    type_equal(all.items[i]->routine->type->target, own->routine->type->target);
            if (!is_hidden)
                arena_push(parser->arena, &all, own);
        }
    }
    return all;
}

/* Between two that give equally good results. */
static bool suits_better(Parser *parser, const Node *from, const Routine *routine,
                         const Routine *other)
{
    if (routine->this_qualifiers != other->this_qualifiers)
        return routine->this_qualifiers == from->type->qualifiers;
    if (routine->template && other->template)
        return template_is_more_specialised(parser, routine->template, other->template, NONE);
    return other->template && !routine->template;
}

/* Overload resolution among a class's conversion operators [over.match.conv]. `*rank` is that of
 * the conversion that must still follow. */
static Routine *best_conversion_operator(Parser *parser, Node *from, Type *to, bool allows_explicit,
                                         int *rank)
{
    Routine *best = NULL;
    *rank = RANK_NONE;
    if (from->type->kind != TYPE_RECORD || !type_is_complete(parser, from->type))
        return NULL;
    Entities operators = conversion_operators(parser, from->type);
    array_each (entity, &operators) {
        Routine *routine = (*entity)->routine;
        if ((*entity)->template) {
            struct Type wanted = {.kind = TYPE_FUNCTION,
                                  .target =
                                      type_unqualified(parser->arena, type_without_reference(to))};
            routine =
                deduce_function(parser, (*entity)->template, NULL, type_new(parser->arena, wanted));
        }
        if (!routine || (from->type->qualifiers & ~routine->this_qualifiers))
            continue;
        int second =
            conversion_sequence(parser, result_stand_in(parser, routine->type->target, from->span),
                                to, false)
                .rank;
        if (routine->is_explicit && (!allows_explicit || second != RANK_EXACT))
            continue;
        if (second >= RANK_NONE)
            continue;
        /* How the object fits counts before how the result does. */
        bool ties = best && (second == *rank || routine->this_qualifiers != best->this_qualifiers);
        if (ties ? suits_better(parser, from, routine, best) : second < *rank) {
            best = routine;
            *rank = second;
        }
    }
    return best;
}

Entities conversions_named(Parser *parser, const QualifiedName *name)
{
    Entities named = {0};
    array_each (entity, &name->found)
        if ((*entity)->routine && type_equal((*entity)->routine->type->target, name->conversion))
            arena_push(parser->arena, &named, *entity);
    if (!named.count)
        parser_unsupported(parser, name->span,
                           "calling an inherited or template conversion by name is not supported");
    return named;
}

Node *convert_by_operator(Parser *parser, Node *from, Type *to, bool allows_explicit)
{
    int rank;
    Routine *routine = best_conversion_operator(parser, from, to, allows_explicit, &rank);
    if (!routine)
        return NULL;
    Node *call = build_routine_call(parser, routine, from, &(Nodes){0}, from->span);
    return convert_implicitly(parser, dispatch_virtually(parser, call), to);
}

static bool constructs_from(Parser *parser, Type *to, Nodes arguments, bool allows_user)
{
    if (to->kind != TYPE_RECORD || !type_is_complete(parser, to) || !to->record->has_constructors)
        return false;
    OverloadCall call = {.candidates = record_constructors(parser, to->record),
                         .arguments = arguments,
                         .forbids_explicit = true,
                         .forbids_user_conversions = !allows_user,
                         .span = here(parser)};
    return overload_choose(parser, &call) != NULL;
}

static ConversionSequence worst_element_sequence(Parser *parser, const Node *braces, Type *element,
                                                 bool is_list)
{
    ConversionSequence worst = {.rank = RANK_EXACT, .is_list = is_list};
    array_each (item, &braces->list) {
        int rank = conversion_sequence(parser, *item, element, true).rank;
        worst.rank = MAXIMUM(worst.rank, rank);
    }
    return worst;
}

typedef struct BracesTrial {
    Node *braces;
    Type *type;
} BracesTrial;

static void try_braces(Parser *parser, void *data)
{
    const BracesTrial *trial = data;
    parser->at.unevaluated = true;
    initialise_from_braces(parser, trial->type, trial->braces, false);
}

/* A list-initialisation sequence [over.ics.list]. Whether a class can be made from the list is
 * found out by trying it. */
static ConversionSequence list_sequence(Parser *parser, Node *braces, Type *to, bool allows_user)
{
    Type *element = to->kind == TYPE_ARRAY ? to->target : initializer_list_element(to);
    if (element)
        return worst_element_sequence(parser, braces, element, to->kind != TYPE_ARRAY);
    if (to->kind != TYPE_RECORD) {
        bool is_simple = braces->list.count == 1 && braces->list.items[0]->kind != NODE_BRACES;
        return is_simple
                   ? conversion_sequence(parser, braces->list.items[0], to, allows_user)
                   : (ConversionSequence){.rank = braces->list.count ? RANK_NONE : RANK_EXACT};
    }
    if (!allows_user)
        return no_conversion;
    Context outer = parser->at;

    bool fits = parser_try(parser, try_braces, &(BracesTrial){.braces = braces, .type = to});
    parser->at = outer;
    return (ConversionSequence){.rank = fits ? RANK_USER : RANK_NONE};
}

/* A user-defined conversion sequence [over.ics.user] has just one constructor or conversion
 * operator in it, so the inner questions allow no more. */
static ConversionSequence value_sequence(Parser *parser, Node *from, Type *to, bool allows_user)
{
    if (from->kind == NODE_BRACES)
        return list_sequence(parser, from, to, allows_user);
    int distance = base_distance(parser, from->type, to);
    if (distance != NONE)
        return (ConversionSequence){.rank = distance ? RANK_CONVERSION + distance : RANK_EXACT};
    int rank = to->kind == TYPE_RECORD ? RANK_NONE : standard_rank(parser, from, to);
    if (rank < RANK_NONE || !allows_user)
        return (ConversionSequence){.rank = rank};
    if (best_conversion_operator(parser, from, to, false, &rank))
        return (ConversionSequence){.rank = RANK_USER + rank};
    return constructs_from(parser, to, nodes_of(parser, from, NULL), false)
               ? (ConversionSequence){.rank = RANK_USER}
               : no_conversion;
}

/* True where a reference to `target` would refer to the very thing, not to a converted copy
 * [dcl.init.ref]. */
static bool is_reference_related(Parser *parser, Type *from, Type *target)
{
    return type_equal_unqualified(from, target) || base_distance(parser, from, target) != NONE;
}

static bool accepts_temporary(Type *reference)
{
    return reference->kind == TYPE_RVALUE_REFERENCE ||
           reference->target->qualifiers == QUALIFIER_CONST ||
           reference->target->qualifiers == (QUALIFIER_CONST | QUALIFIER_RESTRICT);
}

/* Reference binding [over.ics.ref]. */
static ConversionSequence reference_sequence(Parser *parser, Node *from, Type *to, bool allows_user)
{
    assert(type_is_reference(to));
    Type *target = to->target;
    bool is_lvalue = from->category == CATEGORY_LVALUE;
    int binding =
        to->kind == TYPE_RVALUE_REFERENCE ? BINDS_RVALUE_REFERENCE : BINDS_LVALUE_REFERENCE;
    if (target->kind == TYPE_FUNCTION)
        return (ConversionSequence){.rank = function_for(parser, from, target) ||
                                                    type_equal(from->type, target)
                                                ? RANK_EXACT
                                                : RANK_NONE};
    if (target->kind == TYPE_ARRAY && target->count == NONE && from->type->kind == TYPE_ARRAY &&
        from->type->count != NONE)
        parser_unsupported(parser, from->span,
                           "binding a reference to an array of unknown size is not supported");
    if (is_reference_related(parser, from->type, target)) {
        bool binds = is_lvalue ? to->kind == TYPE_REFERENCE : accepts_temporary(to);
        int distance = base_distance(parser, from->type, target);
        if (!binds || !keeps_qualifiers(from->type, target))
            return no_conversion;
        return (ConversionSequence){.rank = distance > 0 ? RANK_CONVERSION + distance : RANK_EXACT,
                                    .binding = binding,
                                    .referent = target};
    }
    int rank;
    if (!accepts_temporary(to))
        return allows_user && best_conversion_operator(parser, from, to, false, &rank)
                   ? (ConversionSequence){.rank = RANK_USER + rank}
                   : no_conversion;
    ConversionSequence sequence = value_sequence(parser, from, target, allows_user);
    sequence.binding = binding;
    sequence.referent = target;
    return sequence;
}

ConversionSequence conversion_sequence(Parser *parser, Node *from, Type *to, bool allows_user)
{
    parser_descend(parser);
    ConversionSequence sequence = type_is_reference(to)
                                      ? reference_sequence(parser, from, to, allows_user)
                                      : value_sequence(parser, from, to, allows_user);
    parser_ascend(parser);
    return sequence;
}

/* The result of a conversion operator that a reference can refer to as it is, or NULL. */
static Node *convert_to_related(Parser *parser, Node *from, Type *to)
{
    int rank;
    Routine *routine = best_conversion_operator(parser, from, to, false, &rank);
    if (!routine ||
        !is_reference_related(parser, type_without_reference(routine->type->target), to->target))
        return NULL;
    return dispatch_virtually(parser,
                              build_routine_call(parser, routine, from, &(Nodes){0}, from->span));
}

/* A reference promises an aligned address, so g++ binds a const one to a copy of such a member. */
static bool is_misaligned(const Node *place)
{
    return place->kind == NODE_MEMBER && place->left->type->record->is_packed &&
           type_is_scalar(place->type) && type_alignment(place->type) > 1;
}

/* Binds directly where it can, and otherwise to a temporary [dcl.init.ref]. */
static Node *bind_reference(Parser *parser, Node *from, Type *to)
{
    assert(type_is_reference(to));
    Node *place = from;
    if (from->kind != NODE_BRACES && reference_sequence(parser, from, to, true).rank >= RANK_NONE)
        fail_conversion(parser, from, to);
    bool is_bit_field = from->kind == NODE_MEMBER && from->member->bit_count;
    if (from->kind == NODE_OVERLOADS && to->target->kind == TYPE_FUNCTION)
        place = node_routine(parser, function_for(parser, from, to->target), from->span);
    else if (!is_reference_related(parser, from->type, to->target) && !accepts_temporary(to) &&
             from->kind != NODE_BRACES)
        return convert_by_operator(parser, from, to, false);
    else if (is_bit_field && !accepts_temporary(to))
        parser_fail(parser, from->span, "a bit-field has no address");
    else if (is_bit_field || (is_misaligned(from) && accepts_temporary(to)) ||
             (!is_reference_related(parser, from->type, to->target) &&
              !(place = convert_to_related(parser, from, to))))
        place = convert_implicitly(parser, from, to->target);
    return node_wrap(parser, NODE_ADDRESS, to, node_materialise(parser, place));
}

Node *convert_implicitly(Parser *parser, Node *from, Type *to)
{
    if (type_is_reference(to))
        return bind_reference(parser, from, to);
    if (from->kind == NODE_BRACES)
        return initialise_from_braces(parser, to, from, false);
    if (to->kind == TYPE_RECORD)
        return initialise_class(parser, to, from);
    if (to->kind == TYPE_ARRAY && from->kind == NODE_STRING)
        return initialise_from_string(parser, to, from);
    if (to->kind == TYPE_ARRAY && from->category == CATEGORY_VALUE &&
        type_equal_unqualified(from->type, to))
        return from;
    if (type_is_scalar(to) && standard_rank(parser, from, to) < RANK_NONE) {
        Routine *function = function_for(parser, from, to);
        return node_convert(
            parser,
            node_value(parser, function ? node_routine(parser, function, from->span) : from), to);
    }
    Node *converted = type_is_scalar(to) ? convert_by_operator(parser, from, to, false) : NULL;
    if (!converted)
        fail_conversion(parser, from, to);
    return converted;
}

Node *convert_to_condition(Parser *parser, Node *from)
{
    Type *boolean = type_basic(TYPE_BOOL);
    /* This is direct-initialisation, so nullptr and an explicit operator will do [conv]. */
    Node *converted = convert_by_operator(parser, from, boolean, true);
    if (from->type->kind == TYPE_NULLPTR)
        return node_convert(parser, node_value(parser, from), boolean);
    return converted ? converted : convert_implicitly(parser, from, boolean);
}

static Type *operand_type(Parser *parser, const Routine *conversion)
{
    Type *result = type_without_reference(conversion->type->target);
    return type_unqualified(parser->arena, type_decayed(parser->arena, result));
}

/* The built-in operators are not in overload resolution, so a class gets just one chance to
 * become a scalar. */
Node *convert_to_operand(Parser *parser, Node *from)
{
    if (from->type->kind != TYPE_RECORD || !type_is_complete(parser, from->type))
        return node_value(parser, from);
    Routine *lambda = from->type->record->as_function;
    if (lambda)
        return node_value(parser, node_routine(parser, lambda, from->span));
    Entities operators = conversion_operators(parser, from->type);
    const Routine *best = NULL;
    array_each (entity, &operators) {
        const Routine *routine = (*entity)->routine;
        if (routine && !routine->is_explicit && type_is_scalar(operand_type(parser, routine)) &&
            (!best || routine->this_qualifiers == from->type->qualifiers))
            best = routine;
    }
    Node *converted =
        best ? convert_by_operator(parser, from, operand_type(parser, best), false) : NULL;
    return converted ? converted : from;
}

static bool is_number(Type *type)
{
    return type_is_arithmetic(type) || type->kind == TYPE_ENUM;
}

/* What static_cast does beyond the implicit conversions [expr.static.cast]. */
static bool static_cast_allows(Parser *parser, Type *from, Type *to)
{
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER)
        return keeps_qualifiers(from->target, to->target) &&
               (from->target->kind == TYPE_VOID ||
                base_distance(parser, to->target, from->target) != NONE);
    return is_number(from) && is_number(to);
}

/* A cast in C's style tries static_cast first, and then reinterpret_cast [expr.cast]. */
static Node *cast_scalar(Parser *parser, const char *keyword, Type *type, Node *from, Span span)
{
    if (standard_rank(parser, from, type) < RANK_NONE)
        return convert_implicitly(parser, from, type);
    Node *converted = convert_by_operator(parser, from, type, true);
    if (converted)
        return converted;
    Node *value = convert_to_operand(parser, from);
    Type *source = value->type;
    bool is_static = keyword && string_equal(keyword, "static_cast");
    bool is_possible = type_is_scalar(source) && (type_is_floating(source) || type_is_floating(type)
                                                      ? is_number(source) && is_number(type)
                                                      : true);
    if (!is_possible && source->kind == TYPE_RECORD)
        fail_conversion(parser, from, type);
    if (!is_possible && !keyword)
        parser_fail(parser, span, "a cast cannot turn '%s' into '%s'", spell(parser, source),
                    spell(parser, type));
    if (!is_possible || (is_static && !static_cast_allows(parser, source, type)))
        parser_fail(parser, span,
                    is_possible ? "%s cannot turn '%s' into '%s'; reinterpret_cast can"
                                : "%s cannot turn '%s' into '%s'",
                    keyword, spell(parser, source), spell(parser, type));
    if (source->kind == TYPE_POINTER && type_size(type) < type_size(source))
        parser_warn(parser, span, "a pointer has 8 bytes, and does not fit in '%s'",
                    spell(parser, type));
    return node_convert(parser, value, type);
}

static Node *cast_to_reference(Parser *parser, const char *keyword, Type *type, Node *from)
{
    bool reinterprets = keyword && !string_equal(keyword, "static_cast");
    bool is_place = from->category != CATEGORY_VALUE && from->kind != NODE_OVERLOADS;
    bool converts = !reinterprets && !is_reference_related(parser, from->type, type->target) &&
                    !is_reference_related(parser, type->target, from->type) &&
                    (keyword || reference_sequence(parser, from, type, true).rank < RANK_NONE);
    return node_referent(parser, is_place && !converts ? node_wrap(parser, NODE_ADDRESS, type, from)
                                                       : bind_reference(parser, from, type));
}

/* All casts come here. `keyword` is NULL for (T)x and T(x). */
Node *build_cast(Parser *parser, const char *keyword, Type *type, Node *from, Span span)
{
    Node *node;
    if (type->kind == TYPE_VOID) {
        from = from->kind == NODE_OVERLOADS ? node_statement(parser, NODE_SEQUENCE, span)
                                            : node_discarded(parser, from);
        node = node_wrap(parser, NODE_CONVERT, type_basic(TYPE_VOID), from);
    } else if (type_is_reference(type)) {
        node = cast_to_reference(parser, keyword, type, from);
    } else if (type->kind == TYPE_RECORD) {
        node = initialise_directly(parser, type, nodes_of(parser, from, NULL), span);
    } else if (!type_is_scalar(type)) {
        parser_fail(parser, span, "nothing can be cast to '%s'", spell(parser, type));
    } else {
        node = cast_scalar(parser, keyword, type, from, span);
    }
    node->span = span;
    return node;
}
