/* The state of one reading of a file.
 *
 * The parser descends recursively and types each node as it builds it. It never builds a tree
 * for a template: bodies stay tokens, and are read once for each set of arguments, in a scope
 * where the parameters' names stand for those arguments. So "where the parser is" must be cheap
 * to save and restore, and is one struct, the Context. */
#pragma once

#include "compiler/frontend/sema/entity.h"

#include <setjmp.h>

/* What the statements of one function share. */
typedef struct Body {
    Map labels;            /* To their nodes. */
    Map ended;             /* The last variable of each name, to explain a use outside its scope. */
    Nodes gotos;           /* Tied to their labels at the end, since a label may come later. */
    ARRAY(Object *) unset; /* Scalars that are declared without a value. */
    Object *returned;      /* The variable that every return so far has named, if there is one. */
    bool has_labels, returns_value, throws;
} Body;

/* Where the parser is. It saves this to read something else, and then comes back. */
typedef struct Context {
    const Token *token;
    int split; /* Characters of a ">>" that have closed template arguments. */
    Scope *scope;
    Routine *routine; /* NULL outside a function, as is `body`. */
    Body *body;
    Node *in_switch;
    Object *live;                /* The last variable that needs a cleanup. */
    int loop_depth;              /* Loops around here, their conditions included. */
    int nesting, template_depth; /* Measured against bounds.h. */
    int pack_index;              /* The member that a pack's name stands for just now, or NONE. */
    int auto_count;     /* In a lambda's parameters, the number of the next `auto`; otherwise 0. */
    bool in_loop;       /* `break` and `continue` have somewhere to go. */
    bool in_pattern;    /* Template parameters stand for placeholders. */
    bool has_c_linkage; /* Inside extern "C". */
    bool in_angles;     /* A ">" ends the expression. */
    bool in_launch;     /* A ">> >" ends it. */
    bool unevaluated;   /* In sizeof or decltype. */
    Span blame;         /* The user's line that led into our headers. */
} Context;

/* What must happen to a global variable before main. */
typedef struct Startup {
    Object *object;
    Node *initialisation;
    bool is_optional; /* It happens only if something names the variable. */
} Startup;

/* The function that starts the thread_local variables outside functions. */
typedef struct ThreadStart {
    Routine *routine; /* NULL until one needs it. */
    Node *steps;
} ThreadStart;

/* Why declarations were passed over. Only syntax/skipped.c touches this. */
typedef struct Skipped {
    Map names;     /* What they may have declared, to Failures. */
    Map overloads; /* To lists of the functions and classes that a use might have chosen. */
    const Failure *using_directive; /* A `using namespace`, which may have brought any name. */
    const Failure *start;           /* One that would run something before main. */
} Skipped;

/* A try block, whose table of handlers waits until all the types that are thrown are known. */
typedef struct TryBlock {
    Types caught; /* NULL stands for `...`. */
    Node *choices;
} TryBlock;

typedef struct Parser {
    Arena *arena;
    const CompileOptions *options;
    Diagnostics *diagnostics;
    const Tokens *file;

    Context at;
    int class_depth; /* Class bodies that are open. */
    Scope *global;
    TranslationUnit *unit;
    Skipped skipped;

    /* Work that is put off. */
    ARRAY(Routine *) referenced;
    int defined_count; /* Of those referenced. */
    ARRAY(Routine *) methods_to_check;
    ARRAY(Startup) startup;
    ThreadStart thread_start;
    Nodes allocations; /* Calls of malloc and free that stand for the operator named by `text`. */
    ARRAY(TryBlock *) try_blocks;
    Types thrown_types;

    /* See fail.h. */
    jmp_buf *handler;
    const Failure *failure; /* The latest. */

    /* Measured against bounds.h. */
    int evaluation_depth;
    int64_t evaluation_steps, comparisons;
    uintptr_t stack_start;

    int search_count; /* Numbers the argument-dependent lookups; see Record.searched. */

    /* The last name read. Telling types from expressions reads each name twice, which would take
     * exponential time for nested template arguments. */
    struct {
        Context before, after;
        QualifiedName name;
    } last_name;
} Parser;
