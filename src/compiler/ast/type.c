/* Making, comparing, measuring and printing types. */
#include "compiler/ast/type.h"

#include "compiler/ast/declarations.h"

#include <inttypes.h>

/* Names of nested templates can double at each level, so a longer list is cut short. */
enum { MAX_SPELLING = 400 };

static const struct {
    struct Type type;
    const char *spelling;
    ValueType value;
} basics[] = {
#define X(name, spelling, value) \
    {{TYPE_##name, .is_dependent = TYPE_##name == TYPE_DEPENDENT}, spelling, VALUE_##value},
    BASIC_TYPES(X)
#undef X
};

Type *type_basic(TypeKind kind)
{
    assert(kind < COUNT_OF(basics));
    return &basics[kind].type;
}

/* A type knows its weight and its dependence from birth, so nothing has to walk it to find out. */
static void absorb(struct Type *whole, Type *part)
{
    if (!part)
        return;
    whole->weight = MINIMUM(whole->weight + part->weight + 1, MAX_TYPE_WEIGHT + 1);
    whole->is_dependent |= part->is_dependent;
}

Type *type_new(Arena *arena, struct Type model)
{
    model.weight = 0;
    model.is_dependent |= model.kind == TYPE_PLACEHOLDER;
    absorb(&model, model.target);
    absorb(&model, model.bound);
    array_each (part, &model.list)
        absorb(&model, *part);
    return arena_copy(arena, &model, sizeof model);
}

Type *type_pointer(Arena *arena, Type *target)
{
    assert(target);
    return type_new(arena, (struct Type){.kind = TYPE_POINTER, .target = target});
}

Type *type_reference(Arena *arena, Type *target, TypeKind kind)
{
    assert(kind == TYPE_REFERENCE || kind == TYPE_RVALUE_REFERENCE);
    if (target->kind == TYPE_REFERENCE)
        return target;
    return type_new(arena, (struct Type){.kind = kind, .target = type_without_reference(target)});
}

Type *type_array(Arena *arena, Type *element, int64_t count)
{
    return type_new(arena, (struct Type){.kind = TYPE_ARRAY,
                                         .qualifiers = element->qualifiers,
                                         .target = element,
                                         .count = count});
}

/* References and functions take no qualifiers, and an array's belong to its elements. */
static Type *with_qualifiers(Arena *arena, Type *type, int qualifiers)
{
    if (type->qualifiers == qualifiers || type_is_reference(type) || type->kind == TYPE_FUNCTION)
        return type;
    struct Type model = *type;
    model.qualifiers = qualifiers;
    if (type->kind == TYPE_ARRAY)
        model.target = with_qualifiers(arena, type->target, qualifiers);
    return type_new(arena, model);
}

Type *type_qualified(Arena *arena, Type *type, int added)
{
    return with_qualifiers(arena, type, type->qualifiers | added);
}

Type *type_unqualified(Arena *arena, Type *type)
{
    return type->kind < TYPE_ENUM ? type_basic(type->kind) : with_qualifiers(arena, type, 0);
}

Type *type_decayed(Arena *arena, Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type_pointer(arena, type->target);
    return type->kind == TYPE_FUNCTION ? type_pointer(arena, type) : type_unqualified(arena, type);
}

Type *type_without_reference(Type *type)
{
    return type_is_reference(type) ? type->target : type;
}

Type *type_innermost(Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->target;
    return type;
}

/* The integer kinds are in order of rank, so all below int become int. */
Type *type_promoted(Type *type)
{
    if (type->kind == TYPE_ENUM)
        return type_promoted(type->target);
    return type_basic(MAXIMUM(type->kind, TYPE_INT));
}

/* The higher rank wins, unless it is signed and cannot hold the other's values. */
Type *type_common(Type *a, Type *b)
{
    Type *low = type_promoted(a), *high = type_promoted(b);
    if (low->kind > high->kind)
        return type_common(b, a);
    if (high->kind == TYPE_LONG_LONG && low->kind == TYPE_UNSIGNED_LONG)
        return type_basic(TYPE_UNSIGNED_LONG_LONG);
    return high;
}

bool type_is_integer(Type *type)
{
    if (type->kind == TYPE_ENUM)
        return !type->record->is_scoped;
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_UNSIGNED_LONG_LONG;
}

bool type_is_floating(Type *type)
{
    return type->kind == TYPE_FLOAT || type->kind == TYPE_DOUBLE;
}

bool type_is_arithmetic(Type *type)
{
    return type_is_integer(type) || type_is_floating(type);
}

bool type_is_reference(Type *type)
{
    return type->kind == TYPE_REFERENCE || type->kind == TYPE_RVALUE_REFERENCE;
}

bool type_is_scalar(Type *type)
{
    return type_stored_as(type) != VALUE_NONE;
}

bool type_is_const(Type *type)
{
    return type->qualifiers & QUALIFIER_CONST;
}

bool type_has_auto(Type *type)
{
    while (type->kind == TYPE_POINTER || type_is_reference(type))
        type = type->target;
    return type->kind == TYPE_AUTO;
}

bool type_equal(Type *a, Type *b)
{
    if (a == b || !a || !b)
        return a == b;
    return !((a->qualifiers ^ b->qualifiers) & ~QUALIFIER_RESTRICT) && type_equal_unqualified(a, b);
}

/* A class equals only itself. Two placeholders of one position are equal whichever template they
 * belong to, so that two declarations of one template compare equal. */
bool type_equal_unqualified(Type *a, Type *b)
{
    if (a->kind != b->kind || a->count != b->count || a->record != b->record ||
        a->run_time_size != b->run_time_size)
        return false;
    if (a->kind == TYPE_VALUE || a->kind == TYPE_PLACEHOLDER || a->record)
        return true;
    if (a->kind == TYPE_ARRAY)
        return type_equal(a->bound, b->bound) && type_equal_unqualified(a->target, b->target);
    return a->template == b->template && a->is_variadic == b->is_variadic &&
           type_equal(a->target, b->target) && types_equal(&a->list, &b->list);
}

bool types_equal(const Types *a, const Types *b)
{
    if (a->count != b->count)
        return false;
    for (int i = 0; i < a->count; i++)
        if (!type_equal(a->items[i], b->items[i]))
            return false;
    return true;
}

int type_base_distance(Type *derived, Type *base)
{
    for (int steps = 0; derived && derived->kind == TYPE_RECORD; steps++) {
        if (derived->record == base->record)
            return steps;
        derived = derived->record->base;
    }
    return NONE;
}

/* What has no size counts as one byte, as `void *` arithmetic does in gcc. */
uint64_t type_size(Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return (uint64_t)MAXIMUM(type->count, 0) * type_size(type->target);
    if (type->kind == TYPE_RECORD)
        return type->record->size;
    return type_is_scalar(type) ? (uint64_t)value_bytes(type_stored_as(type)) : 1;
}

/* The Itanium C++ ABI calls this dsize. */
uint64_t type_data_size(Type *type)
{
    bool ends_early =
        type->kind == TYPE_RECORD && (type->record->lends_padding || !type->record->used_bits);
    return ends_early ? DIVIDE_UP(type->record->used_bits, 8) : type_size(type);
}

int type_alignment(Type *type)
{
    type = type_innermost(type);
    return type->kind == TYPE_RECORD ? type->record->alignment : (int)type_size(type);
}

ValueType type_stored_as(Type *type)
{
    if (type->kind < TYPE_ENUM)
        return basics[type->kind].value;
    if (type->kind == TYPE_ENUM)
        return type_stored_as(type->target);
    return type->kind == TYPE_POINTER || type_is_reference(type) ? VALUE_U64 : VALUE_NONE;
}

/* Registers have 32 bits or 64, so a char or a short is widened when it is loaded. */
ValueType type_held_as(Type *type)
{
    ValueType stored = type_stored_as(type);
    return stored != VALUE_NONE && value_bytes(stored) < 4 ? VALUE_S32 : stored;
}

const char *types_name(Arena *arena, const Types *types)
{
    const char *text = "";
    array_each (type, types) {
        const char *name = type_name(arena, *type);
        if (strlen(text) + strlen(name) > MAX_SPELLING)
            return arena_format(arena, "%s...", text);
        text = arena_format(arena, "%s%s%s", text, *text && *name ? ", " : "", name);
    }
    return text;
}

static const char *plain_name(Arena *arena, Type *type)
{
    switch (type->kind) {
    case TYPE_ENUM:
    case TYPE_RECORD: return type->record->full_name;
    case TYPE_PACK: return types_name(arena, &type->list);
    case TYPE_PLACEHOLDER: return type->name;
    case TYPE_EXPANSION: return arena_format(arena, "%s...", type_name(arena, type->target));
    case TYPE_PATTERN:
        return arena_format(arena, "%s<%s>", type->name, types_name(arena, &type->list));
    case TYPE_VALUE:
        if (type->target->kind == TYPE_BOOL)
            return type->count ? "true" : "false";
        return arena_format(arena, "%" PRId64, type->count);
    default: return basics[type->kind].spelling;
    }
}

/* C wraps a type around the name that it declares; `inner` is what has been wrapped so far. */
static const char *wrap_name(Arena *arena, Type *type, const char *inner)
{
    const char *constant = type_is_const(type) ? "const " : "";
    if (type->kind == TYPE_POINTER || type_is_reference(type)) {
        const char *sign = type->kind == TYPE_POINTER     ? "*"
                           : type->kind == TYPE_REFERENCE ? "&"
                                                          : "&&";
        bool binds_loosely =
            type->target->kind == TYPE_ARRAY || type->target->kind == TYPE_FUNCTION;
        inner = arena_format(arena, binds_loosely ? "(%s%s%s)" : "%s%s%s", sign,
                             *constant && !*inner ? "const" : constant, inner);
    } else if (type->kind == TYPE_ARRAY && type->count == NONE) {
        inner =
            arena_format(arena, "%s[%s]", inner, type->bound ? type_name(arena, type->bound) : "");
    } else if (type->kind == TYPE_ARRAY) {
        inner = arena_format(arena, "%s[%" PRId64 "]", inner, type->count);
    } else if (type->kind == TYPE_FUNCTION) {
        inner = arena_format(arena, "%s(%s%s)", inner, types_name(arena, &type->list),
                             type->is_variadic ? ", ..." : "");
    } else {
        return arena_format(arena, "%s%s%s%s%s", constant,
                            type->qualifiers & QUALIFIER_VOLATILE ? "volatile " : "",
                            plain_name(arena, type), *inner && *inner != '[' ? " " : "", inner);
    }
    return wrap_name(arena, type->target, inner);
}

const char *type_name(Arena *arena, Type *type)
{
    return wrap_name(arena, type, "");
}

bool type_is_plain(Type *type)
{
    type = type_innermost(type);
    return type->kind != TYPE_RECORD ||
           (!type->record->needs_copy && !type->record->needs_assignment &&
            !type->record->needs_destruction);
}

bool type_needs_destruction(Type *type)
{
    type = type_innermost(type);
    return type->kind == TYPE_RECORD && type->record->needs_destruction;
}
