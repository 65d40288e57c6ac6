/* Saying what is wrong with an expression, in terms of what the student probably meant. */
#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/templates/templates.h"

/* threadIdx, or a dim3, where one number is needed. */
static void fail_if_missing_axis(Parser *parser, const Node *node)
{
    Known known = node ? type_known_as(node->type) : KNOWN_NOT;
    if (known != KNOWN_UINT3 && known != KNOWN_DIM3)
        return;
    const char *text =
        node->kind == NODE_AGGREGATE && node->text ? node->text : parser_quote(parser, node->span);
    parser_fail(parser, node->span, "'%s' has three parts, x, y and z; did you mean '%s.x'?", text,
                text);
}

static void fail_if_no_value(Parser *parser, const Node *node)
{
    if (node && node->type->kind == TYPE_VOID)
        parser_fail(parser, node->span, "'%s' gives no value: its type is void",
                    parser_quote(parser, node->span));
}

/* The usual slips with pointers, tried from the most particular to the most general. NULL if
 * none fits. */
static const Message *conversion_advice(Parser *parser, Node *from, Type *to)
{
    Arena *arena = parser->arena;
    Type *type = type_decayed(arena, from->type);
    const char *text = parser_quote(parser, from->span);
    if (to->kind == TYPE_REFERENCE && from->category != CATEGORY_LVALUE)
        return arena_message(arena, "; a reference that is not const needs a variable");
    if (to->kind == TYPE_POINTER && from->category == CATEGORY_LVALUE &&
        (type_equal_unqualified(to->target, from->type) ||
         (type->kind == TYPE_POINTER && to->target->kind == TYPE_POINTER &&
          type->target->kind != TYPE_POINTER && from->type->kind != TYPE_ARRAY)))
        return arena_message(arena, "; did you mean '&%s'?", text);
    if (to->kind == TYPE_POINTER && type_known_as(type) == KNOWN_CONTIGUOUS)
        return arena_message(arena, "; its elements are at '%s.data()'", text);
    if (type->kind != TYPE_POINTER)
        return to->kind == TYPE_POINTER && to->target->kind == TYPE_CHAR && type->kind == TYPE_CHAR
                   ? arena_message(arena, "; a string goes in double quotes")
                   : NULL;
    if (from->kind == NODE_STRING && to->kind == TYPE_CHAR)
        return arena_message(arena, "; one character goes in single quotes");
    if (type_equal_unqualified(type->target, type_without_reference(to)))
        return from->kind == NODE_ADDRESS ? arena_message(arena, "; remove the '&'")
               : from->category != CATEGORY_LVALUE
                   ? arena_message(arena, "; is a '*' missing from a declaration?")
                   : arena_message(arena, "; did you mean '*%s' or '%s[i]'?", text, text);
    if (to->kind != TYPE_POINTER)
        return NULL;
    if (type->target->kind == TYPE_VOID)
        return arena_message(arena, "; CUDA is C++, so this needs the cast (%s)",
                             spell(parser, to));
    if (type_is_const(type->target) && !type_is_const(to->target))
        return arena_message(arena, "; that would allow writing to const data");
    if (type->target->kind == TYPE_ARRAY && to->target->kind == TYPE_POINTER)
        return arena_message(arena, "; a two-dimensional array is not an array of pointers");
    return from->kind == NODE_ADDRESS && type_equal(from->left->type, to)
               ? arena_message(arena, "; remove the '&'")
               : NULL;
}

static bool names_function(const Node *node)
{
    return node->kind == NODE_OVERLOADS;
}

/* An overloaded name has no type yet, so a message gives the name instead. */
static const char *name_or_type(Parser *parser, const Node *node)
{
    return names_function(node) ? node->name->text : spell(parser, node->type);
}

static bool is_braces(const Node *node)
{
    return node->type->kind == TYPE_UNTYPED && !names_function(node);
}

/* Mistakes that are clearer without any talk of types. */
static void fail_if_evident(Parser *parser, Node *from, Type *to)
{
    fail_if_no_value(parser, from);
    if (type_is_arithmetic(type_without_reference(to)))
        fail_if_missing_axis(parser, from);
    if (from->kind == NODE_OVERLOADS && from->left)
        node_value(parser, from);
}

void fail_conversion(Parser *parser, Node *from, Type *to)
{
    fail_if_evident(parser, from, to);
    const Entity *call =
        from->type->kind == TYPE_RECORD ? scope_own(from->type->record->scope, "operator()") : NULL;
    if (call && call->template && call->template->closure && to->kind == TYPE_POINTER)
        parser_unsupported(
            parser, from->span,
            "making a function pointer of a lambda with auto parameters is not supported");
    if (to->kind == TYPE_ARRAY)
        parser_fail(parser, from->span, "an array's initial values go in braces, as in {1, 2, 3}");
    const Message *advice = conversion_advice(parser, from, to);
    if (is_braces(from))
        parser_fail(parser, from->span, "a list in braces cannot be converted to '%s'%p",
                    spell(parser, to), advice);
    parser_fail(parser, from->span,
                names_function(from) ? "the function '%s' cannot be converted to '%s'%p"
                                     : "'%s' cannot be converted to '%s'%p",
                name_or_type(parser, from), spell(parser, to), advice);
}

static const Message *operand_advice(Parser *parser, const char *symbol, Node *left, Node *right)
{
    Arena *arena = parser->arena;
    bool has_float = type_is_floating(left->type) || type_is_floating(right->type);
    if (left->kind == NODE_OVERLOADS && symbol[0] == '<')
        return arena_message(
            arena,
            "; a launch is written with three angle brackets: kernel<<<blocks, threads>>>(...)");
    if (symbol[0] == '%' && has_float)
        return arena_message(arena, "; '%%' is for integers, and fmodf() for floats");
    if (symbol[0] == '^' && has_float)
        return arena_message(arena, "; '^' is exclusive or, and powf() raises to a power");
    for (int i = 0; i < 2; i++) {
        const Node *node = i ? right : left;
        if (type_decayed(parser->arena, node->type)->kind == TYPE_POINTER &&
            node->category == CATEGORY_LVALUE && node->kind != NODE_STRING)
            return arena_message(arena, "; did you mean an element, such as '%s[i]'?",
                                 parser_quote(parser, node->span));
    }
    return NULL;
}

void fail_operands(Parser *parser, const char *symbol, Node *left, Node *right)
{
    fail_if_missing_axis(parser, left);
    fail_if_missing_axis(parser, right);
    fail_if_no_value(parser, left);
    fail_if_no_value(parser, right);
    Span span = right ? span_join(left->span, right->span) : left->span;
    if (is_braces(left) || (right && is_braces(right)))
        parser_fail(parser, span, "'%s' cannot be applied to a list in braces", symbol);
    if (!right)
        parser_fail(parser, span,
                    names_function(left) ? "'%s' cannot be applied to the function '%s'"
                                         : "'%s' cannot be applied to '%s'",
                    symbol, name_or_type(parser, left));
    static const char *const sentences[2][2] = {
        {MESSAGE("'%s' cannot be applied to '%s' and '%s'%p"),
         MESSAGE("'%s' cannot be applied to '%s' and the function '%s'%p")},
        {MESSAGE("'%s' cannot be applied to the function '%s' and '%s'%p"),
         MESSAGE("'%s' cannot be applied to the function '%s' and the function '%s'%p")},
    };
    parser_fail(parser, span, sentences[names_function(left)][names_function(right)], symbol,
                name_or_type(parser, left), name_or_type(parser, right),
                operand_advice(parser, symbol, left, right));
}

void fail_not_indexable(Parser *parser, const Node *array, Span span)
{
    fail_if_missing_axis(parser, array);
    bool is_element = array->kind == NODE_DEREFERENCE && array->left->kind == NODE_OFFSET;
    parser_fail(parser, span,
                is_element ? "'%s' has type '%s', so it cannot be indexed; a flat array takes one "
                             "index, such as [row * width + column]"
                           : "'%s' has type '%s', so it cannot be indexed",
                parser_quote(parser, array->span), spell(parser, array->type));
}

void fail_index(Parser *parser, const Node *index)
{
    fail_if_missing_axis(parser, index);
    parser_fail(parser, index->span, "an index must be an integer, but '%s' has type '%s'",
                parser_quote(parser, index->span), spell(parser, index->type));
}

void fail_ellipsis(Parser *parser, const Node *argument)
{
    fail_if_missing_axis(parser, argument);
    fail_if_no_value(parser, argument);
    parser_fail(parser, argument->span,
                type_known_as(argument->type) == KNOWN_STRING
                    ? "a '%s' cannot be passed through '...'; use .c_str()"
                    : "passing a '%s' through '...' is not supported; pass its members one by one",
                spell(parser, argument->type));
}

static const char *exact_count_sentence(int wanted, int given)
{
    return wanted == 1  ? MESSAGE("'%s' takes %d argument, but %d are given")
           : given == 1 ? MESSAGE("'%s' takes %d arguments, but %d is given")
                        : MESSAGE("'%s' takes %d arguments, but %d are given");
}

static const char *too_few_sentence(int least, int given)
{
    return least == 1   ? MESSAGE("'%s' takes at least %d argument, but %d are given")
           : given == 1 ? MESSAGE("'%s' takes at least %d arguments, but %d is given")
                        : MESSAGE("'%s' takes at least %d arguments, but %d are given");
}

static const char *too_many_sentence(int most)
{
    return most == 1 ? MESSAGE("'%s' takes at most %d argument, but %d are given")
                     : MESSAGE("'%s' takes at most %d arguments, but %d are given");
}

void fail_argument_count(Parser *parser, Type *type, const Routine *routine, int given, Span span)
{
    assert(type->kind == TYPE_FUNCTION);
    int most = type->list.count, least = most;
    while (routine && least && routine->formals.items[least - 1].default_argument.token)
        least--;
    int wanted = given < least ? least : most;
    const char *sentence = exact_count_sentence(wanted, given);
    if (given < least && (least < most || type->is_variadic))
        sentence = too_few_sentence(least, given);
    else if (least < most)
        sentence = too_many_sentence(most);
    if (!routine)
        parser_fail(parser, span, sentence, spell(parser, type), wanted, given);
    const Message *problem = arena_message(parser->arena, sentence, routine->name, wanted, given);
    if (given == least - 1 && span_is_system(routine->span) && routine->formals.items[0].name &&
        string_equal(routine->formals.items[0].name, "mask"))
        parser_fail(parser, span,
                    "%p; the first is the mask of the lanes that take part, such as 0xffffffff",
                    problem);
    parser_fail_noting(
        parser, span, problem, span_is_system(routine->span) ? NO_SPAN : routine->span,
        arena_message(parser->arena, "it is declared as %s", routine_signature(parser, routine)));
}

/* With one plausible function, the first argument that does not fit is the one to blame. */
static void fail_one_candidate(Parser *parser, const OverloadCall *call, const Routine *routine)
{
    if (call->object && routine->has_this &&
        (call->object->type->qualifiers & ~routine->this_qualifiers))
        parser_fail(parser, call->span, "'%s' is not a const method, but the object is const",
                    routine->name);
    for (int i = 0; i < MINIMUM(call->arguments.count, routine->type->list.count); i++) {
        Node *argument = call->arguments.items[i];
        Type *type = routine->type->list.items[i];
        if (type->is_dependent ||
            conversion_sequence(parser, argument, type, true).rank < RANK_NONE)
            continue;
        fail_if_evident(parser, argument, type);
        const Message *advice = conversion_advice(parser, argument, type);
        if (is_braces(argument))
            parser_fail(parser, argument->span,
                        "argument %d of '%s' must be '%s', not a list in braces%p", i + 1,
                        routine->name, spell(parser, type), advice);
        parser_fail(
            parser, argument->span,
            names_function(argument) ? "argument %d of '%s' must be '%s', not the function '%s'%p"
                                     : "argument %d of '%s' must be '%s', not '%s'%p",
            i + 1, routine->name, spell(parser, type), name_or_type(parser, argument), advice);
    }
}

static bool could_take(const Routine *routine, int count)
{
    const Types *list = &routine->type->list;
    if (routine->type->is_variadic || (list->count && (*array_last(list))->kind == TYPE_EXPANSION))
        return count >= list->count - !routine->type->is_variadic;
    return count == list->count ||
           (count < list->count && routine->formals.items[count].default_argument.token);
}

static const Message *list_candidates(Parser *parser, const OverloadCall *call)
{
    enum { MAX_LISTED = 6 };
    const char *text = "";
    int listed = 0;
    for (int i = call->candidates.count - 1; i >= 0; i--) {
        const Routine *routine = entity_signature(call->candidates.items[i]);
        if (!routine->is_generated && listed++ < MAX_LISTED)
            text = arena_format(parser->arena, "%s%s%s", text, *text ? ", " : "",
                                routine_signature(parser, routine));
    }
    if (!listed)
        return NULL;
    return arena_message(parser->arena,
                         listed > MAX_LISTED ? "it takes %s and more" : "it takes %s", text);
}

/* An argument that has no type gets a placeholder, which is spelt as just its name. */
static Type *shown_type(Parser *parser, const Node *argument)
{
    if (argument->type->kind != TYPE_UNTYPED)
        return argument->type;
    const char *name = names_function(argument) ? argument->name->text : "{...}";
    return type_new(parser->arena, (struct Type){.kind = TYPE_PLACEHOLDER, .name = name});
}

/* Among many overloads, as of atomicAdd, one that wants the address of the first argument. */
static bool wants_address(const Routine *routine, const Nodes *arguments)
{
    if (!arguments->count || !routine->type->list.count)
        return false;
    Type *wanted = routine->type->list.items[0];
    return wanted->kind == TYPE_POINTER &&
           type_equal_unqualified(wanted->target, arguments->items[0]->type);
}

/* A list of overloads helps a beginner little. So this looks for the one function that was
 * probably meant, and gives the list only as a last resort. */
void fail_call(Parser *parser, const OverloadCall *call)
{
    const Routine *written = entity_signature(call->candidates.items[0]), *plausible = NULL;
    int written_count = 0, plausible_count = 0, template_count = 0;
    array_each (entity, &call->candidates) {
        const Routine *routine = entity_signature(*entity);
        if ((*entity)->unsupported)
            entity_check_use(parser, *entity, call->span);
        if (routine->is_generated)
            continue;
        written = routine;
        written_count++;
        if (!could_take(routine, call->arguments.count))
            continue;
        if (wants_address(routine, &call->arguments))
            fail_one_candidate(parser, call, routine);
        template_count += (*entity)->template != NULL;
        plausible_count += !(*entity)->template;
        if (!plausible || !(*entity)->template)
            plausible = routine;
    }
    /* A lone plain function is a better guess than any template. */
    if (plausible_count == 1 || (!plausible_count && template_count == 1))
        fail_one_candidate(parser, call, plausible);
    if (!plausible &&
        (written_count == 1 || (span_is_system(written->span) && written->role == ROLE_FUNCTION)))
        fail_argument_count(parser, written->type, written, call->arguments.count, call->span);
    Types types = {0};
    array_each (argument, &call->arguments) {
        if ((*argument)->kind == NODE_AGGREGATE && (*argument)->text)
            fail_if_missing_axis(parser, *argument);
        arena_push(parser->arena, &types, shown_type(parser, *argument));
    }
    const char *given = types_name(parser->arena, &types);
    const Template *only = call->candidates.count == 1 ? call->candidates.items[0]->template : NULL;
    const Failure *cause = only ? only->substitution_failure : NULL;
    /* Why substitution failed is news only if it happened in the user's own template. */
    if (cause && cause->span.source && !span_is_system(cause->span) &&
        cause->span.line != call->span.line)
        parser_fail_noting(parser, call->span,
                           arena_message(parser->arena, "the template '%s' cannot take (%s)",
                                         written->name, given),
                           cause->span, cause->problem);
    const char *sentence =
        written->role == ROLE_CONSTRUCTOR ? MESSAGE("no constructor of '%s' takes (%s)")
        : template_count && !plausible_count
            ? MESSAGE("the template arguments of '%s' cannot be worked out from (%s)")
            : MESSAGE("no version of '%s' takes (%s)");
    parser_fail_noting(parser, call->span,
                       arena_message(parser->arena, sentence, written->name, given), NO_SPAN,
                       list_candidates(parser, call));
}

/* Fails unless the place is a modifiable lvalue [basic.lval] that this code may write. */
static bool reads_bit_field(const Node *value)
{
    while (value->kind == NODE_CONVERT || value->kind == NODE_LOAD)
        value = value->left;
    return value->kind == NODE_MEMBER && value->member->bit_count;
}

void check_assignable(Parser *parser, const Node *place)
{
    if (place->kind == NODE_CONDITIONAL &&
        (reads_bit_field(place->left) || reads_bit_field(place->right)))
        parser_unsupported(parser, place->span,
                           "assigning to a bit-field that '?:' chooses is not supported");
    const Node *inner = place->kind == NODE_CONVERT ? place->left : place;
    const char *text = parser_quote(parser, place->span);
    if (inner->kind == NODE_SPECIAL)
        parser_fail(parser, place->span,
                    "'%s' is set by the GPU and cannot be changed; copy it into a variable",
                    inner->text);
    if (place->type->kind == TYPE_ARRAY)
        parser_fail(
            parser, place->span,
            "the array '%s' cannot be assigned as a whole; assign its elements, or use memcpy",
            text);
    if (place->category != CATEGORY_LVALUE || place->type->kind == TYPE_UNTYPED ||
        place->type->kind == TYPE_FUNCTION)
        parser_fail(
            parser, place->span,
            place->kind == NODE_ARITHMETIC
                ? "'%s' is not a variable, so it cannot be assigned to; to compare, write '=='"
                : "'%s' is not a variable, so it cannot be assigned to",
            text);
    if (type_is_const(place->type))
        parser_fail(parser, place->span, "'%s' is const, so it cannot be changed", text);
    /* __constant__ is no part of a type, so this follows the place back to its variable. */
    while (place->kind == NODE_MEMBER || place->kind == NODE_DEREFERENCE ||
           place->kind == NODE_OFFSET || place->kind == NODE_ADDRESS)
        place = place->left;
    if (place->kind == NODE_OBJECT && place->object->space == SPACE_CONSTANT)
        parser_fail(parser, place->span,
                    "'%s' is __constant__: kernels only read it, and the host sets it "
                    "with cudaMemcpyToSymbol",
                    place->object->name);
}
