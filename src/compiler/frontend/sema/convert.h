/* Conversions [conv]: how well a value fits a type, making it fit, and casts.
 *
 * Overload resolution asks the first of every candidate, so measuring builds no code and reports
 * nothing. */
#pragma once

#include "compiler/frontend/parser.h"

/* The ranks of [over.ics.scs] and [over.ics.rank], far enough apart for the finer rules to be
 * small additions. */
typedef enum {
    RANK_EXACT = 0,
    RANK_PROMOTION = 100,
    RANK_CONVERSION = 200,
    RANK_USER = 1000,
    RANK_ELLIPSIS = 5000,
    RANK_NONE = 10000,
} ConversionRank;

/* An rvalue prefers `T &&` to `const T &` [over.ics.rank]. */
enum { BINDS_RVALUE_REFERENCE = 1, BINDS_LVALUE_REFERENCE };

/* An implicit conversion sequence [over.best.ics]: how well an argument fits a parameter. Lower
 * is better. */
typedef struct ConversionSequence {
    int rank;       /* A ConversionRank, plus a little to order conversions of one kind. */
    int binding;    /* Orders two reference bindings of equal rank; 0 for a value. */
    Type *referent; /* What the reference refers to. Of two of one type, fewer qualifiers win. */
    bool is_list;   /* Braces that become an initializer_list, which beats all else. */
} ConversionSequence;

/* Without `allows_user`, no constructor or conversion operator may take part. */
ConversionSequence conversion_sequence(Parser *parser, Node *from, Type *to, bool allows_user);

/* Copy-initialisation, as in `TYPE x = from;`. A reference's value is the address that it binds. */
Node *convert_implicitly(Parser *parser, Node *from, Type *to);
/* As `if` does, which may use an explicit operator bool. */
Node *convert_to_condition(Parser *parser, Node *from);
/* A scalar value; a class goes through its conversion operator, if it has just one. */
Node *convert_to_operand(Parser *parser, Node *from);
/* NULL where `from` has no conversion operator that fits. */
Node *convert_by_operator(Parser *parser, Node *from, Type *to, bool allows_explicit);
/* `keyword` is NULL for (T)x and T(x). */
Node *build_cast(Parser *parser, const char *keyword, Type *type, Node *from, Span span);

/* Those of `name->found` that a written `operator TYPE` names. */
Entities conversions_named(Parser *parser, const QualifiedName *name);
/* T, for std::initializer_list<T>; otherwise NULL. */
Type *initializer_list_element(Type *type);
