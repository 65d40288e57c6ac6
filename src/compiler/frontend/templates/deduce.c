/* Template argument deduction [temp.deduct]: a pattern with placeholders is matched against a
 * type, and each placeholder takes the part that it meets. */
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/call.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/templates/templates.h"

typedef struct Deduction {
    Parser *parser;
    const Template *template;
    Types arguments; /* One for each parameter; NULL while unknown. */
    int written;     /* So many were given explicitly. */
    bool is_exact;   /* No conversion will follow, so qualifiers must agree. */
} Deduction;

static bool match(Deduction *deduction, Type *pattern, Type *actual);
static bool match_argument(Deduction *deduction, Type *pattern, Node *argument);

/* `const T` against `const int` gives T = int. A parameter that is met twice must come out the
 * same. */
static bool match_placeholder(Deduction *deduction, Type *pattern, Type *actual)
{
    Arena *arena = deduction->parser->arena;
    if (deduction->is_exact && (pattern->qualifiers & ~actual->qualifiers))
        return false;
    int index = pattern->kind == TYPE_AUTO ? 0 : (int)pattern->count;
    if (index < deduction->written || index >= deduction->arguments.count)
        return true;
    if (actual->qualifiers & (pattern->qualifiers | QUALIFIER_RESTRICT))
        actual = type_qualified(arena, type_unqualified(arena, actual),
                                actual->qualifiers & ~pattern->qualifiers & ~QUALIFIER_RESTRICT);
    Type **slot = &deduction->arguments.items[index];
    if (!*slot)
        *slot = actual;
    return type_equal(*slot, actual);
}

/* Matches `pattern...` against each of the rest in turn, and gathers what its packs take. */
static bool match_rest(Deduction *deduction, Type *pattern, int first, const Types *types,
                       const Nodes *nodes)
{
    Arena *arena = deduction->parser->arena;
    int count = deduction->arguments.count;
    struct Type *packs = arena_array(arena, struct Type, count + 1);
    Type **before = arena_copy(arena, deduction->arguments.items, sizeof *before * (size_t)count);
    for (int i = first; i < (types ? types->count : nodes->count); i++) {
        for (int j = deduction->written; j < count; j++)
            if (deduction->template->parameters.items[j].is_pack)
                deduction->arguments.items[j] = NULL;
        if (types ? !match(deduction, pattern, types->items[i])
                  : !match_argument(deduction, pattern, nodes->items[i]))
            return false;
        for (int j = deduction->written; j < count; j++)
            if (deduction->template->parameters.items[j].is_pack && deduction->arguments.items[j])
                arena_push(arena, &packs[j].list, deduction->arguments.items[j]);
    }
    for (int j = deduction->written; j < count; j++) {
        packs[j].kind = TYPE_PACK;
        if (deduction->template->parameters.items[j].is_pack)
            deduction->arguments.items[j] =
                packs[j].list.count ? type_new(arena, packs[j]) : before[j];
    }
    return true;
}

/* Deduction may lengthen a pack whose first members were written out [temp.arg.explicit]. */
static bool match_pack_arguments(Deduction *deduction, Type *pattern, int first, const Nodes *nodes)
{
    int last = deduction->arguments.count - 1;
    Type *given = deduction->arguments.items[last];
    if (deduction->written <= last || given->kind != TYPE_PACK ||
        first + given->list.count >= nodes->count)
        return match_rest(deduction, pattern, first, NULL, nodes);
    deduction->written--;
    if (!match_rest(deduction, pattern, first + given->list.count, NULL, nodes))
        return false;
    Type *deduced = deduction->arguments.items[last];
    if (deduced == given)
        return true;
    struct Type whole = {.kind = TYPE_PACK};
    array_each (member, &given->list)
        arena_push(deduction->parser->arena, &whole.list, *member);
    array_each (member, &deduced->list)
        arena_push(deduction->parser->arena, &whole.list, *member);
    deduction->arguments.items[last] = type_new(deduction->parser->arena, whole);
    return true;
}

/* Arguments beyond the pattern's are defaults, which a later conversion or reading checks. */
static bool match_list(Deduction *deduction, const Types *patterns, const Types *actual)
{
    bool was_exact = deduction->is_exact, matches = true;
    deduction->is_exact = true;
    for (int i = 0; i < patterns->count && matches; i++) {
        Type *pattern = patterns->items[i];
        if (pattern->kind == TYPE_EXPANSION)
            matches = match_rest(deduction, pattern->target, i, actual, NULL);
        else
            matches = i < actual->count && actual->items[i]->kind != TYPE_EXPANSION &&
                      match(deduction, pattern, actual->items[i]);
    }
    deduction->is_exact = was_exact;
    return matches;
}

/* In a call, `Base<T>` also matches a class that is derived from an instance of Base. */
static bool match_class(Deduction *deduction, Type *pattern, Type *actual)
{
    if (actual->kind == TYPE_PATTERN)
        return actual->template == pattern->template &&
               match_list(deduction, &pattern->list, &actual->list);
    while (actual && actual->kind == TYPE_RECORD) {
        if (actual->record->template == pattern->template) {
            Types written = record_written_arguments(deduction->parser, actual->record);
            return match_list(deduction, &pattern->list, &written);
        }
        actual = !deduction->is_exact && type_is_complete(deduction->parser, actual)
                     ? actual->record->base
                     : NULL;
    }
    return false;
}

static bool match_bound(Deduction *deduction, Type *pattern, Type *actual)
{
    if (!pattern->bound)
        return pattern->count == actual->count;
    struct Type count = {
        .kind = TYPE_VALUE, .target = type_basic(TYPE_UNSIGNED_LONG), .count = actual->count};
    return (actual->bound || actual->count != NONE) &&
           match(deduction, pattern->bound,
                 actual->bound ? actual->bound : type_new(deduction->parser->arena, count));
}

/* Matches the standard's P against its A, part by part [temp.deduct.type]. TYPE_DEPENDENT is a
 * non-deduced context. */
static bool match(Deduction *deduction, Type *pattern, Type *actual)
{
    switch (pattern->kind) {
    case TYPE_DEPENDENT: return true;
    case TYPE_AUTO:
    case TYPE_PLACEHOLDER: return match_placeholder(deduction, pattern, actual);
    case TYPE_PATTERN: return match_class(deduction, pattern, actual);
    case TYPE_POINTER:
    case TYPE_REFERENCE:
    case TYPE_RVALUE_REFERENCE:
        return actual->kind == pattern->kind && match(deduction, pattern->target, actual->target);
    case TYPE_ARRAY:
        return actual->kind == TYPE_ARRAY && match_bound(deduction, pattern, actual) &&
               match(deduction, pattern->target, actual->target);
    case TYPE_FUNCTION:
        return actual->kind == TYPE_FUNCTION && match(deduction, pattern->target, actual->target) &&
               match_list(deduction, &pattern->list, &actual->list);
    default: return type_equal(pattern, actual);
    }
}

/* A list in braces tells something only to an initializer_list. */
static bool match_braces(Deduction *deduction, Type *pattern, const Node *braces)
{
    if (pattern->kind != TYPE_PATTERN || type_known_as(pattern) != KNOWN_INITIALIZER_LIST)
        return true;
    array_each (item, &braces->list)
        if (!match_argument(deduction, pattern->list.items[0], *item))
            return false;
    return true;
}

/* The adjustments of [temp.deduct.call]. An argument that is passed by value decays. A
 * forwarding reference, `T &&`, makes T a reference for an lvalue. */
static bool match_argument(Deduction *deduction, Type *pattern, Node *argument)
{
    Arena *arena = deduction->parser->arena;
    Type *target = type_without_reference(pattern), *actual = argument->type;
    if (!pattern->is_dependent && !type_has_auto(pattern))
        return true;
    if (argument->kind == NODE_BRACES)
        return match_braces(deduction, target, argument);
    if (argument->kind == NODE_OVERLOADS) {
        const Routine *only = overload_pick(deduction->parser, argument, NULL);
        if (!only)
            return true;
        actual = only->type;
    }
    bool is_bare =
        (target->kind == TYPE_PLACEHOLDER || target->kind == TYPE_AUTO) && !target->qualifiers;
    if (!type_is_reference(pattern) || (argument->kind == NODE_OVERLOADS && argument->is_address))
        actual = type_decayed(arena, actual);
    else if (pattern->kind == TYPE_RVALUE_REFERENCE && is_bare &&
             argument->category == CATEGORY_LVALUE)
        actual = type_reference(arena, actual, TYPE_REFERENCE);
    /* With every argument written out, an ordinary conversion may still fit. So may another
     * function of the same name, once the parameter's type is known. */
    bool has_namesakes = argument->kind == NODE_OVERLOADS && argument->name->found.count > 1;
    return match(deduction, target, actual) || has_namesakes ||
           deduction->written == deduction->arguments.count;
}

static bool start_deduction(Deduction *deduction, Parser *parser, const Template *template,
                            const QualifiedName *name)
{
    static const Types nothing;
    const Types *written = name ? &name->arguments : &nothing;
    *deduction = (Deduction){.parser = parser, .template = template};
    deduction->written = MINIMUM(written->count, template->parameters.count);
    return template_arrange(parser, template, written, &deduction->arguments);
}

Routine *deduce_call(Parser *parser, Template *template, const QualifiedName *name,
                     const Nodes *arguments)
{
    Deduction deduction;
    const Types *patterns = &template->pattern->type->list;
    /* An earlier call's failure must not be given as the reason for this one. */
    template->substitution_failure = NULL;
    if (!start_deduction(&deduction, parser, template, name))
        return NULL;
    bool takes_rest = template->pattern->type->is_variadic;
    for (int i = 0; i < patterns->count; i++) {
        Type *pattern = patterns->items[i];
        takes_rest |= pattern->kind == TYPE_EXPANSION;
        bool matches = pattern->kind == TYPE_EXPANSION
                           ? match_pack_arguments(&deduction, pattern->target, i, arguments)
                       : i < arguments->count
                           ? match_argument(&deduction, pattern, arguments->items[i])
                           : template->pattern->formals.items[i].default_argument.token != NULL;
        if (!matches)
            return NULL;
    }
    if (arguments->count > patterns->count && !takes_rest)
        return NULL;
    return instantiate_function(parser, template, deduction.arguments,
                                name ? name->span : here(parser));
}

Routine *deduce_function(Parser *parser, Template *template, const QualifiedName *name, Type *type)
{
    Deduction deduction;
    if (!start_deduction(&deduction, parser, template, name))
        return NULL;
    Type *pattern = template->pattern->type;
    if (type &&
        (!match_list(&deduction, &pattern->list, &type->list) ||
         (pattern->target->is_dependent && !match(&deduction, pattern->target, type->target))))
        return NULL;
    return instantiate_function(parser, template, deduction.arguments,
                                name ? name->span : here(parser));
}

bool deduce_list(Parser *parser, const Template *template, const Types *patterns,
                 const Types *actual, Types *deduced)
{
    Deduction deduction;
    start_deduction(&deduction, parser, template, NULL);
    bool matches = match_list(&deduction, patterns, actual);
    *deduced = deduction.arguments;
    return matches;
}

/* What partial ordering compares [temp.deduct.partial]: the parameters that get one of the call's
 * `count` arguments, or a conversion's result. A method has none to set against the first operand
 * of a free operator. */
static Types comparable_patterns(Parser *parser, const Template *template, const Template *rival,
                                 int count)
{
    if (!template->pattern)
        return template->specialised_for;
    Types bare = {0};
    const Routine *pattern = template->pattern;
    if (pattern->role == ROLE_CONVERSION)
        arena_push(parser->arena, &bare, type_without_reference(pattern->type->target));
    for (int i = !pattern->owner && rival->pattern->has_this; i < pattern->type->list.count; i++)
        if (count == NONE || i < count || !pattern->formals.items[i].default_argument.token)
            arena_push(parser->arena, &bare,
                       type_unqualified(parser->arena,
                                        type_without_reference(pattern->type->list.items[i])));
    return bare;
}

/* True if whatever `special` accepts, `general` does too. Its placeholders serve as the unique
 * types that the standard makes up. */
static bool covers(Parser *parser, const Template *general, const Template *special, int count)
{
    Types patterns = comparable_patterns(parser, general, special, count),
          actual = comparable_patterns(parser, special, general, count), deduced;
    if (patterns.count > actual.count && (*array_last(&patterns))->kind != TYPE_EXPANSION)
        patterns.count = actual.count;
    return deduce_list(parser, general, &patterns, &actual, &deduced);
}

static bool ends_in_pack(Parser *parser, const Template *template)
{
    Types patterns = comparable_patterns(parser, template, template, NONE);
    return patterns.count && (*array_last(&patterns))->kind == TYPE_EXPANSION;
}

/* True if `a` takes a `const T &` where `b` takes a `T &` or a `T &&`. */
static bool refers_to_more_const(const Template *a, const Template *b)
{
    if (!a->pattern || !b->pattern)
        return false;
    const Types *ours = &a->pattern->type->list, *theirs = &b->pattern->type->list;
    for (int i = 0; i < MINIMUM(ours->count, theirs->count); i++)
        if (type_is_reference(ours->items[i]) && type_is_reference(theirs->items[i]) &&
            type_is_const(ours->items[i]->target) && !type_is_const(theirs->items[i]->target))
            return true;
    return false;
}

/* Partial ordering, of functions [temp.func.order] or of partial specialisations
 * [temp.class.order]. */
bool template_is_more_specialised(Parser *parser, const Template *a, const Template *b, int count)
{
    if (!covers(parser, b, a, count))
        return false;
    if (!covers(parser, a, b, count))
        return true;
    if (ends_in_pack(parser, a) != ends_in_pack(parser, b))
        return ends_in_pack(parser, b);
    return refers_to_more_const(a, b) && !refers_to_more_const(b, a);
}

static Type *replace_auto(Arena *arena, Type *type, Type *replacement)
{
    if (type->kind == TYPE_AUTO)
        return type_qualified(arena, replacement, type->qualifiers);
    Type *target = replace_auto(arena, type->target, replacement);
    if (type_is_reference(type))
        return type_reference(arena, target, type->kind);
    return type_qualified(arena, type_pointer(arena, target), type->qualifiers);
}

/* A variable or member, named without parentheses, has the type that it was declared with. */
Type *declared_type(Parser *parser, const Node *node)
{
    const Node *named = node->kind == NODE_DEREFERENCE && node->left->kind == NODE_LOAD &&
                                type_is_reference(node->left->type)
                            ? node->left->left
                            : node;
    if (!node->is_parenthesised && named->kind == NODE_OBJECT)
        return named->object->is_binding ? node->type : named->object->type;
    if (!node->is_parenthesised && named->kind == NODE_MEMBER)
        return named->member->captured_type ? named->member->captured_type : named->member->type;
    if (node->category == CATEGORY_VALUE || node->kind == NODE_ROUTINE)
        return node->type;
    return type_reference(parser->arena, node->type,
                          node->category == CATEGORY_LVALUE ? TYPE_REFERENCE
                                                            : TYPE_RVALUE_REFERENCE);
}

/* `auto` is deduced like the one parameter of a function template [dcl.type.auto.deduct]. */
Type *deduce_auto(Parser *parser, Type *declared, Node *value)
{
    assert(type_has_auto(declared));
    if (declared->is_exact && value->type->kind != TYPE_UNTYPED)
        return declared_type(parser, value);
    Type *deduced = NULL;
    Deduction deduction = {.parser = parser,
                           .arguments = {.items = &deduced, .count = 1, .capacity = 1}};
    bool is_deduced = match_argument(&deduction, declared, value) && deduced;
    if (!is_deduced && value->type->kind == TYPE_UNTYPED)
        parser_fail(parser, value->span,
                    "'%s' cannot be worked out from a list or an overloaded name",
                    spell(parser, declared));
    if (!is_deduced)
        parser_fail(parser, value->span, "'%s' cannot be worked out from a '%s'",
                    spell(parser, declared), spell(parser, value->type));
    return type_checked(parser, replace_auto(parser->arena, declared, deduced), value->span);
}
