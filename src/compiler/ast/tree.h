/* The typed abstract syntax tree (AST): what the front end hands to lowering, which only reads
 * it.
 *
 * Nothing in it is implicit. Conversions, loads, temporaries, and calls of constructors,
 * operators and destructors are all nodes, and references are pointers. Templates, lambdas,
 * range-for, new and launches have been rewritten into the few kinds below.
 *
 * A "place" is what the standard calls a glvalue, and a "value" a prvalue [basic.lval]. */
#pragma once

#include "base/map.h"
#include "compiler/ast/declarations.h"
#include "compiler/ast/span.h"

typedef ARRAY(Node *) Nodes;

typedef enum {
    /* Places. They come first, up to UPDATE: node_new() tells them by that. */
    NODE_OBJECT,      /* `object` */
    NODE_TEMPORARY,   /* `object`, which this initialises */
    NODE_STRING,      /* `text` */
    NODE_ROUTINE,     /* `routine` */
    NODE_MEMBER,      /* `member` of the place `left` */
    NODE_DEREFERENCE, /* of `left` */
    NODE_ASSIGN,      /* left = right */
    NODE_UPDATE,      /* left = right, where `right` is made from OLD and OPERAND */

    /* Values. */
    NODE_CONSTANT, /* `bits`, as a register holds them */
    NODE_SPECIAL,  /* Special `variant` */

    NODE_OLD,        /* what the place of the UPDATE around it held */
    NODE_OPERAND,    /* the value of that UPDATE's `operand` */
    NODE_LOAD,       /* from the place `left` */
    NODE_ADDRESS,    /* of the place `left` */
    NODE_CONVERT,    /* `left` */
    NODE_ARITHMETIC, /* `op` and `variant`, on `left` and perhaps `right` */
    NODE_OFFSET,     /* the pointer `left` plus `right` times `bits` bytes */
    NODE_AND,
    NODE_OR,
    NODE_CALL, /* `routine`, or the pointer `left`, with `list`; a struct goes by its address.
                * `overridden` is the virtual function that the pointer was looked up for. */

    /* Either. */
    NODE_CONDITIONAL, /* condition ? left : right */
    NODE_COMMA,

    /* Values that are built in the place that they initialise. */
    NODE_CONSTRUCT, /* by `routine` with `list` */
    NODE_AGGREGATE, /* from a `list` of ELEMENTs; `object`, if any, gets its address first */
    NODE_ELEMENT,   /* `left` at byte `bits`; `member` if it is one */
    NODE_REPEAT,    /* `right` elements, each from `left`, counted in `object` */

    /* Statements; also usable as void expressions. */
    NODE_INITIALISE, /* the place `left` from `right` */
    NODE_EXPRESSION, /* `left`, after which its temporaries die */
    NODE_DECLARE,    /* `object` */
    NODE_BLOCK,      /* `list`, after which its variables die */
    NODE_SEQUENCE,   /* `list` */
    NODE_IF,         /* `condition`, `left`, perhaps `right` */
    NODE_LOOP,       /* `condition`, body `left`, `step` */
    NODE_SWITCH,     /* on `condition`, into `left`, whose case labels are `list` */
    NODE_LABEL,      /* `right` is a case's value; `object` the last live one with a cleanup */
    NODE_GOTO,       /* the label `left` */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN, /* perhaps `left` */
    NODE_THROW,  /* `left`, which calls the library to do it */
    NODE_TRY,    /* `left`, between `condition` and `object`'s cleanup; `right` has the handlers */
    NODE_GUARD,  /* `left`, and `right` only if an exception leaves that */

    /* These get their meaning from where they are used, and never reach lowering. */
    NODE_BRACES,     /* `list` */
    NODE_DESIGNATED, /* .text = left, or [right] = left */
    NODE_OVERLOADS,  /* `name`, perhaps as a member of `left` */
} NodeKind;

/* The value categories of [basic.lval]: prvalue, lvalue and xvalue. */
typedef enum { CATEGORY_VALUE, CATEGORY_LVALUE, CATEGORY_EXPIRING } Category;

/* NodeKind says which fields each kind uses. The rest are zero. */
struct Node {
    NodeKind kind;
    Category category;
    Type *type;
    Span span;
    Node *left, *right, *condition;
    union {
        Node *step;    /* LOOP */
        Node *operand; /* UPDATE */
    };
    Nodes list;
    Opcode op;
    union {
        int variant;   /* ARITHMETIC and SPECIAL */
        int unrolling; /* LOOP: see common/unrolling.h. */
    };
    uint64_t bits;
    Object *object;
    Routine *routine, *overridden;
    const Member *member;
    const char *text;
    const struct QualifiedName *name;
    bool zeroes_first; /* CONSTRUCT and AGGREGATE */
    bool is_postfix;   /* An UPDATE that gives the old value. */
    bool tests_last;   /* A LOOP that is written `do ... while`. */
    bool is_address;   /* OVERLOADS after "&". */
    bool is_in_order;  /* A CONSTRUCT from braces, whose arguments run left to right. */
    bool is_part;      /* An INITIALISE in a constructor, undone if the rest of that throws. */
    bool is_parenthesised;
};

/* What lowering needs for exceptions. All is empty unless the unit has a try block. */
typedef struct ExceptionSupport {
    ARRAY(Routine *) routines; /* All that may run. */
    const Object *pending;     /* The exception that is on its way to a handler, or null. */
    Routine *terminate;
} ExceptionSupport;

/* A translation unit: one side's reading of the file. */
typedef struct TranslationUnit {
    ARRAY(Routine *) kernels;
    ARRAY(Object *) statics; /* In the order of their initialisation. */
    ARRAY(Storage *) storages;
    ExceptionSupport exceptions;
    Routine *entry;         /* NULL where there is no main. */
    const Failure *skipped; /* The first declaration that was unsupported, if any. */
} TranslationUnit;

/* The upper half of a pointer to a unit's first Storage: far from any number in a program. */
enum { FIRST_STORAGE = 0x7e000000 };

/* The storage that a pointer computed while compiling points into, or NULL. The pointer's low
 * half is the offset. */
Storage *storage_at(const TranslationUnit *unit, uint64_t pointer);
typedef ARRAY(const Node *) ConstNodes;
/* Adds the nodes that may run as a part of this one, the cleanups that it sets up included. */
void node_add_children(Arena *arena, const Node *node, ConstNodes *children);
int64_t constant_integer(const Node *constant);
/* The at most two instructions, without operands, that convert one scalar into another. */
int conversion_steps(Type *from, Type *to, Side side, Span span, Instruction steps[2]);
