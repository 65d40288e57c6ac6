/* Types. They never change once made, and are compared by structure.
 *
 * Template arguments are types too: a number is a TYPE_VALUE and a parameter pack a TYPE_PACK, so
 * that one comparison, one printer and one deduction serve them all. */
#pragma once

#include "isa/instruction.h"

/* name, spelling, machine type. Widths are those of x86-64 Linux. Integers are in order of rank,
 * each signed one just before its unsigned twin. */
#define BASIC_TYPES(X)                               \
    X(VOID, "void", NONE)                            \
    X(BOOL, "bool", U8)                              \
    X(CHAR, "char", S8)                              \
    X(SIGNED_CHAR, "signed char", S8)                \
    X(UNSIGNED_CHAR, "unsigned char", U8)            \
    X(SHORT, "short", S16)                           \
    X(UNSIGNED_SHORT, "unsigned short", U16)         \
    X(INT, "int", S32)                               \
    X(UNSIGNED, "unsigned int", U32)                 \
    X(LONG, "long", S64)                             \
    X(UNSIGNED_LONG, "unsigned long", U64)           \
    X(LONG_LONG, "long long", S64)                   \
    X(UNSIGNED_LONG_LONG, "unsigned long long", U64) \
    X(FLOAT, "float", F32)                           \
    X(DOUBLE, "double", F64)                         \
    X(NULLPTR, "nullptr_t", U64)                     \
    X(AUTO, "auto", NONE)                            \
    X(UNTYPED, "a list or an overloaded name", NONE) \
    X(DEPENDENT, "...", NONE) /* Known only once template arguments are. */

typedef enum {
#define X(name, spelling, value) TYPE_##name,
    BASIC_TYPES(X)
#undef X
        TYPE_ENUM,         /* `record`, stored as `target` */
    TYPE_POINTER,          /* to `target` */
    TYPE_REFERENCE,        /* to `target` */
    TYPE_RVALUE_REFERENCE, /* to `target` */
    TYPE_ARRAY,            /* `count` (NONE if unknown) or `bound` of `target` */
    TYPE_FUNCTION,         /* from `list` to `target` */
    TYPE_RECORD,           /* `record`: a struct, class or union */
    TYPE_VALUE,            /* the number `count`, of type `target` */
    TYPE_PACK,             /* `list` */
    TYPE_PLACEHOLDER,      /* template parameter number `count` */
    TYPE_PATTERN,          /* `template` applied to a `list` that holds placeholders */
    TYPE_EXPANSION,        /* `target`... */
} TypeKind;

enum { QUALIFIER_CONST = 1, QUALIFIER_VOLATILE = 2, QUALIFIER_RESTRICT = 4 };

/* The parser refuses a type of more parts, since printing and comparing recurse over them. */
enum { MAX_TYPE_WEIGHT = 500 };

typedef const struct Type Type;
typedef ARRAY(Type *) Types;

struct Type {
    TypeKind kind;
    int qualifiers; /* An array's are its elements'. */
    Type *target;
    int64_t count;
    Type *bound;
    struct Object *run_time_size; /* Holds the bytes of an array whose size is not a constant. */
    Types list;
    struct ExceptionSpecification *exceptions; /* NULL for none. Comparing types ignores it. */
    bool is_variadic;
    bool is_exact;     /* An AUTO that is written decltype(auto). */
    bool is_dependent; /* It holds a placeholder. */
    int weight;        /* How many types it is made of, for a limit. */
    struct Record *record;
    struct Template *template;
    const char *name; /* For messages: a PLACEHOLDER's own, or that of a PATTERN's template. */
};

Type *type_basic(TypeKind kind);
Type *type_new(Arena *arena, struct Type model);
Type *type_pointer(Arena *arena, Type *target);
/* A reference to a reference collapses into one [dcl.ref]. */
Type *type_reference(Arena *arena, Type *target, TypeKind kind);
Type *type_array(Arena *arena, Type *element, int64_t count);
Type *type_qualified(Arena *arena, Type *type, int added);
Type *type_unqualified(Arena *arena, Type *type);
/* As passed by value: arrays and functions become pointers, and qualifiers go. */
Type *type_decayed(Arena *arena, Type *type);
Type *type_without_reference(Type *type);
/* The element of an array of arrays; any other type itself. */
Type *type_innermost(Type *type);
/* After the integral promotions [conv.prom]. */
Type *type_promoted(Type *type);
/* After the usual arithmetic conversions [expr]. */
Type *type_common(Type *a, Type *b);

bool type_is_integer(Type *type); /* Unscoped enumerations too. */
bool type_is_floating(Type *type);
bool type_is_arithmetic(Type *type);
bool type_is_reference(Type *type);
bool type_is_scalar(Type *type); /* It fits a register; references do. */
bool type_is_const(Type *type);
bool type_has_auto(Type *type);
bool type_is_plain(Type *type); /* Its bytes are all there is to copy, and nothing to destroy. */
bool type_needs_destruction(Type *type);

/* These two ignore __restrict__, which promises something but makes no other type. */
bool type_equal(Type *a, Type *b);
bool type_equal_unqualified(Type *a, Type *b);
bool types_equal(const Types *a, const Types *b);
/* Steps of inheritance from `derived` up to `base`: 0 for the same class, NONE if unrelated. */
int type_base_distance(Type *derived, Type *base);

uint64_t type_size(Type *type);
/* What copying or clearing one touches: without padding that a derived class uses. */
uint64_t type_data_size(Type *type);
int type_alignment(Type *type);
/* How memory holds a scalar, and how a register does. */
ValueType type_stored_as(Type *type);
ValueType type_held_as(Type *type);

/* As C writes it: "const float *". */
const char *type_name(Arena *arena, Type *type);
const char *types_name(Arena *arena, const Types *types);
