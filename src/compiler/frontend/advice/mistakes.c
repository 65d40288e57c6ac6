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

static bool is_class_named(Type *type, const char *name)
{
    return type->kind == TYPE_RECORD && string_equal(type->record->name, name);
}

/* threadIdx, or a dim3, where one number is needed. */
static void fail_if_missing_axis(Parser *parser, const Node *node)
{
    if (!node || (!is_class_named(node->type, "uint3") && !is_class_named(node->type, "dim3")))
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

static const char *conversion_advice(Parser *parser, Node *from, Type *to)
{
    Arena *arena = parser->arena;
    Type *type = type_decayed(arena, from->type);
    const char *text = parser_quote(parser, from->span);
    if (to->kind == TYPE_REFERENCE && from->category != CATEGORY_LVALUE)
        return "; a reference that is not const needs a variable";
    if (to->kind == TYPE_POINTER && from->category == CATEGORY_LVALUE &&
        (type_equal_unqualified(to->target, from->type) ||
         (type->kind == TYPE_POINTER && to->target->kind == TYPE_POINTER &&
          type->target->kind != TYPE_POINTER && from->type->kind != TYPE_ARRAY)))
        return arena_format(arena, "; did you mean '&%s'?", text);
    if (to->kind == TYPE_POINTER &&
        (is_class_named(type, "vector") || is_class_named(type, "array")))
        return arena_format(arena, "; its elements are at '%s.data()'", text);
    if (type->kind != TYPE_POINTER)
        return to->kind == TYPE_POINTER && to->target->kind == TYPE_CHAR && type->kind == TYPE_CHAR
                   ? "; a string goes in double quotes"
                   : "";
    if (from->kind == NODE_STRING && to->kind == TYPE_CHAR)
        return "; one character goes in single quotes";
    if (type_equal_unqualified(type->target, type_without_reference(to)))
        return from->kind == NODE_ADDRESS ? "; remove the '&'"
               : from->category != CATEGORY_LVALUE
                   ? "; is a '*' missing from a declaration?"
                   : arena_format(arena, "; did you mean '*%s' or '%s[i]'?", text, text);
    if (to->kind != TYPE_POINTER)
        return "";
    if (type->target->kind == TYPE_VOID)
        return arena_format(arena, "; CUDA is C++, so this needs the cast (%s)", spell(parser, to));
    if (type_is_const(type->target) && !type_is_const(to->target))
        return "; that would allow writing to const data";
    if (type->target->kind == TYPE_ARRAY && to->target->kind == TYPE_POINTER)
        return "; a two-dimensional array is not an array of pointers";
    return from->kind == NODE_ADDRESS && type_equal(from->left->type, to) ? "; remove the '&'" : "";
}

static const char *describe(Parser *parser, const Node *node)
{
    if (node->kind == NODE_OVERLOADS)
        return arena_format(parser->arena, "the function '%s'", node->name->text);
    if (node->type->kind == TYPE_UNTYPED)
        return "a list in braces";
    return arena_format(parser->arena, "'%s'", spell(parser, node->type));
}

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
    if (to->kind == TYPE_ARRAY)
        parser_fail(parser, from->span, "an array's initial values go in braces, as in {1, 2, 3}");
    parser_fail(parser, from->span, "%s cannot be converted to '%s'%s", describe(parser, from),
                spell(parser, to), conversion_advice(parser, from, to));
}

static const char *operand_advice(Parser *parser, const char *symbol, Node *left, Node *right)
{
    bool has_float = type_is_floating(left->type) || type_is_floating(right->type);
    if (left->kind == NODE_OVERLOADS && symbol[0] == '<')
        return "; a launch is written with three angle brackets: kernel<<<blocks, threads>>>(...)";
    if (symbol[0] == '%' && has_float)
        return "; '%' is for integers, and fmodf() for floats";
    if (symbol[0] == '^' && has_float)
        return "; '^' is exclusive or, and powf() raises to a power";
    for (int i = 0; i < 2; i++) {
        const Node *node = i ? right : left;
        if (type_decayed(parser->arena, node->type)->kind == TYPE_POINTER &&
            node->category == CATEGORY_LVALUE && node->kind != NODE_STRING)
            return arena_format(parser->arena, "; did you mean an element, such as '%s[i]'?",
                                parser_quote(parser, node->span));
    }
    return "";
}

void fail_operands(Parser *parser, const char *symbol, Node *left, Node *right)
{
    fail_if_missing_axis(parser, left);
    fail_if_missing_axis(parser, right);
    fail_if_no_value(parser, left);
    fail_if_no_value(parser, right);
    if (!right)
        parser_fail(parser, left->span, "'%s' cannot be applied to %s", symbol,
                    describe(parser, left));
    parser_fail(parser, span_join(left->span, right->span), "'%s' cannot be applied to %s and %s%s",
                symbol, describe(parser, left), describe(parser, right),
                operand_advice(parser, symbol, left, right));
}

void fail_not_indexable(Parser *parser, const Node *array, Span span)
{
    fail_if_missing_axis(parser, array);
    bool is_element = array->kind == NODE_DEREFERENCE && array->left->kind == NODE_OFFSET;
    parser_fail(parser, span, "'%s' has type '%s', so it cannot be indexed%s",
                parser_quote(parser, array->span), spell(parser, array->type),
                is_element ? "; a flat array takes one index, such as [row * width + column]" : "");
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
    parser_fail(parser, argument->span, "a '%s' cannot be passed through '...'; %s",
                spell(parser, argument->type),
                strstr(spell(parser, argument->type), "string") ? "use .c_str()"
                                                                : "pass its members one by one");
}

void fail_argument_count(Parser *parser, Type *type, const Routine *routine, int given, Span span)
{
    int most = type->list.count, least = most;
    while (routine && least && routine->formals.items[least - 1].default_argument.token)
        least--;
    int wanted = given < least ? least : most;
    const char *bound = given < least  ? (least < most || type->is_variadic ? "at least " : "")
                        : least < most ? "at most "
                                       : "";
    const char *message = arena_format(parser->arena, "'%s' takes %s%d argument%s, but %d %s given",
                                       routine ? routine->name : "this function", bound, wanted,
                                       wanted == 1 ? "" : "s", given, given == 1 ? "is" : "are");
    const char *note = routine ? arena_format(parser->arena, "it is declared as %s",
                                              routine_signature(parser, routine))
                               : NULL;
    parser_fail_noting(parser, span, message,
                       routine && !span_is_system(routine->span) ? routine->span : NO_SPAN, note);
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
        parser_fail(parser, argument->span, "argument %d of '%s' must be '%s', not %s%s", i + 1,
                    routine->name, spell(parser, type), describe(parser, argument),
                    conversion_advice(parser, argument, type));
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

static const char *list_candidates(Parser *parser, const OverloadCall *call)
{
    enum { MAX_LISTED = 6 };
    const char *text = "";
    int listed = 0;
    for (int i = call->candidates.count - 1; i >= 0; i--) {
        const Routine *routine = entity_signature(call->candidates.items[i]);
        if (!routine->is_generated && listed++ < MAX_LISTED)
            text = arena_format(parser->arena, "%s%s%s", text, *text ? ", " : "it takes ",
                                routine_signature(parser, routine));
    }
    return !listed               ? NULL
           : listed > MAX_LISTED ? arena_format(parser->arena, "%s and more", text)
                                 : text;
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
    if (plausible_count == 1 || (!plausible_count && template_count == 1))
        fail_one_candidate(parser, call, plausible);
    if (!plausible &&
        (written_count == 1 || (span_is_system(written->span) && written->role == ROLE_FUNCTION)))
        fail_argument_count(parser, written->type, written, call->arguments.count, call->span);
    Types types = {0};
    array_each (argument, &call->arguments) {
        if ((*argument)->kind == NODE_AGGREGATE && (*argument)->text)
            fail_if_missing_axis(parser, *argument);
        arena_push(parser->arena, &types, (*argument)->type);
    }
    const Template *only = call->candidates.count == 1 ? call->candidates.items[0]->template : NULL;
    if (only && only->substitution_failure && only->substitution_failure->span.source &&
        !span_is_system(only->substitution_failure->span) &&
        only->substitution_failure->span.line != call->span.line)
        parser_fail_noting(parser, call->span,
                           arena_format(parser->arena, "the template '%s' cannot take (%s)",
                                        written->name, types_name(parser->arena, &types)),
                           only->substitution_failure->span, only->substitution_failure->message);
    const char *format = written->role == ROLE_CONSTRUCTOR ? "no constructor of '%s' takes (%s)"
                         : template_count && !plausible_count
                             ? "the template arguments of '%s' cannot be worked out from (%s)"
                             : "no version of '%s' takes (%s)";
    parser_fail_noting(
        parser, call->span,
        arena_format(parser->arena, format, written->name, types_name(parser->arena, &types)),
        NO_SPAN, list_candidates(parser, call));
}

void check_assignable(Parser *parser, const Node *place)
{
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
        parser_fail(parser, place->span, "'%s' is not a variable, so it cannot be assigned to%s",
                    text, place->kind == NODE_ARITHMETIC ? "; to compare, write '=='" : "");
    if (type_is_const(place->type))
        parser_fail(parser, place->span, "'%s' is const, so it cannot be changed", text);
    while (place->kind == NODE_MEMBER || place->kind == NODE_DEREFERENCE ||
           place->kind == NODE_OFFSET || place->kind == NODE_ADDRESS)
        place = place->left;
    if (place->kind == NODE_OBJECT && place->object->space == SPACE_CONSTANT)
        parser_fail(parser, place->span,
                    "'%s' is __constant__: kernels only read it, and the host sets it "
                    "with cudaMemcpyToSymbol",
                    place->object->name);
}
