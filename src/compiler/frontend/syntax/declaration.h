/* The grammar of declarations [dcl.dcl]. In `static const int *p[4]`, the specifiers are `static
 * const int`, and the declarator is `*p[4]`. */
#pragma once

#include "compiler/frontend/parser.h"

typedef struct Specifiers {
    Type *type;  /* NULL before a constructor, destructor or conversion. */
    int storage; /* IS_ flags. */
    Attributes attributes;
    bool defines_type;
    const Token *tokens; /* The first of them; may be NULL. */
} Specifiers;

typedef struct Declarator {
    QualifiedName name; /* Its text is NULL where there is none. */
    Type *type;
    Attributes attributes;
    Scope *scope; /* In which what follows the name is read. */
    Formals formals;
    bool is_pack, is_mutable;
    const char *pack_name;
    int this_qualifiers;
    bool allows_run_time_count; /* Set by the caller, for C's variable-length arrays. */
    bool has_run_time_count;
    Nodes counts; /* Of each dimension, where run-time ones are allowed. */
} Declarator;

/* Returns the statement that a declaration inside a function amounts to. */
Node *parse_declaration(Parser *parser);
/* `closer` is "" for the end of the file. */
void parse_declarations_until(Parser *parser, const char *closer);
/* Adds to what `attributes` holds already. */
void parse_attributes(Parser *parser, Attributes *attributes);
Type *parse_enum(Parser *parser, Specifiers *specifiers);

int parse_qualifiers(Parser *parser);
Specifiers parse_specifiers(Parser *parser);
/* The one word or name that starts `float(x)` or `dim3{1, 2}`. */
Type *parse_simple_type(Parser *parser);

Type *parse_pointers(Parser *parser, Type *type);
void parse_declarator(Parser *parser, const Specifiers *specifiers, Declarator *declarator);
/* Just the part of a function's suffix that is in parentheses. */
Type *parse_parameter_list(Parser *parser, Type *result, Declarator *declarator);
Type *parse_function_suffix(Parser *parser, Type *result, Declarator *declarator);
/* `declarator` is NULL where the size must be a constant. */
Type *parse_array_suffix(Parser *parser, Type *element, Declarator *declarator);
/* A type with no name in it (a type-id), as in a cast. */
Type *parse_type(Parser *parser);
/* Returns the type, unless it has too many parts. */
Type *type_checked(Parser *parser, Type *type, Span span);
/* Skips the body or `= default`, if there is one, and notes where it is. */
bool routine_take_body(Parser *parser, Routine *routine);

/* These look ahead without moving, to tell a declaration from an expression [stmt.ambig], or a
 * type from one [dcl.ambig.res]. */

bool parser_at_specifier(Parser *parser);
/* Like parser_at_specifier, but false for `float(x)` and `dim3{1, 2}`. */
bool parser_at_type(Parser *parser);
/* True for `int (x) = 1`, which as a statement is a declaration. */
bool parser_at_parenthesised_declarator(Parser *parser);
/* True at the "(" of `Timer t(int(n), Clock())`, where every argument could be a parameter. */
bool parser_at_vexing_formals(Parser *parser);
bool parser_at_parenthesised_type(Parser *parser);
