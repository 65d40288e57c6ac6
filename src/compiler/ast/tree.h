/* The typed tree: what the parser hands to lowering.
 *
 * Nothing in it is implicit. Conversions, loads, temporaries, and calls of constructors, operators
 * and destructors are all nodes, and references are pointers. Templates, lambdas, range-for, new
 * and launches have been rewritten into the few kinds below. */
#pragma once

#include "base/map.h"
#include "compiler/ast/type.h"
#include "compiler/preprocessor/preprocessor.h"

typedef struct Node Node;
typedef struct Object Object;
typedef struct Record Record;
typedef struct Routine Routine;
typedef struct Scope Scope;
typedef struct Template Template;
typedef ARRAY(Node *) Nodes;

/* Why something could not be compiled. What is merely unsupported is kept until it is reached. */
typedef struct Failure {
    Span span;
    const char *message;
    Span note_span;
    const char *note;
    bool is_unsupported;
    bool is_limit; /* Ends the compilation, even from within a trial. */
} Failure;

/* Source that is kept as tokens until it is needed, with the scope to read it in. */
typedef struct Deferred {
    const Token *token; /* NULL for none. */
    Scope *scope;
} Deferred;

typedef struct Member {
    const char *name; /* NULL for an anonymous struct or union. */
    Span span;
    Type *type;
    uint64_t offset;
    int first_bit, bit_count; /* Of a bit-field; otherwise 0. */
    bool is_signed;           /* Likewise. */
    bool is_mutable;
    Deferred initialiser;
} Member;

typedef enum { RECORD_DECLARED, RECORD_BEING_DEFINED, RECORD_COMPLETE } RecordState;

/* A struct, class or union. An enumeration uses the name and the scope. */
struct Record {
    const char *name, *full_name;
    Span span;
    Type *type;
    Scope *scope;
    RecordState state;
    const Failure *failure;
    bool is_union, is_scoped, is_unnamed;
    bool is_unsigned; /* An enumeration with no declared type and no negative value. */
    int packing;      /* The largest alignment of a member; 0 for any. */
    int depth;        /* Of the classes inside it. */

    Type *base;              /* At offset 0. */
    bool has_dependent_base; /* A template's parameter has a part in naming it. */
    ARRAY(Member *) members;
    uint64_t size, used_bits;
    int alignment;
    /* A base that is not "plain old data" ends at its last member, and a derived class may use the
     * padding after that. Once one does, copies leave the padding alone. */
    bool is_plain_old_data, lends_padding;

    bool has_constructors, has_assignment, has_hidden_members, has_implicit_members,
        inherits_constructors;
    /* Where false, doing nothing or copying the bytes is enough. */
    bool needs_construction, needs_copy, needs_assignment, needs_destruction;
    Routine *destructor;
    ARRAY(Routine *) virtuals; /* In the order of their table. */
    Object *table;             /* NULL where there are none. */
    Routine *as_function;      /* Of a lambda without captures. */
    ARRAY(const char *) friends;

    Template *template; /* Of an instance, as are the rest. */
    Types arguments;
    const Template *partial; /* The partial specialisation that defines it, if one does. */
    bool is_specialised;
    int replayed_members;
    int searched; /* The last search by arguments that came here. */

    const DataType *described; /* Lowering's. */
};

/* Bytes that exist while compiling: see evaluate.c. */
typedef struct Storage {
    uint8_t *bytes; /* NULL where only the address is known. */
    uint64_t size;
    Object *object;
    Routine *routine;
    const Node *string;
    bool is_writable;
} Storage;

/* A variable, a parameter or a temporary. */
struct Object {
    const char *name; /* NULL for one that the compiler made. */
    const char *full_name;
    Span span;
    Type *type;
    int alignment;  /* 0 for the type's own. */
    Routine *owner; /* The function that declares it, if any. */
    Scope *scope;
    Node *initialiser;
    const Failure *failure; /* Why its initial value could not be read. */
    Node *cleanup;          /* Runs when its life ends. */
    Object *previous_live;

    bool is_static; /* It has a fixed address. */
    Space space;    /* GENERIC where the source names none. */
    bool is_managed, is_extern, is_constexpr, is_referenced;
    bool is_extended;       /* A temporary that lives as long as the reference bound to it. */
    bool is_binding;        /* A reference, though decltype says that it is the part itself. */
    const Record *table_of; /* It is that class's table of virtual functions. */
    const char *special;    /* The machine supplies it: "threadIdx". */
    Node *constant;         /* The value of a const scalar, where known. */
    Storage *value;         /* Its initial bytes, where known. */
    uint64_t address;       /* Of a static one, to the evaluator. */

    /* For the warning about reading what was never set. */
    int mentions, reads, loop_depth;
    Span first_read; /* Set if that is its first mention. */
    bool is_read_outside_loops;

    int slot, slot_function; /* Lowering's, as is the rest. Each is an index plus one. */
    int symbol[2], variable;
};

typedef struct Formal {
    const char *name;
    Span span;
    Type *type; /* With its qualifiers, which the function's type drops. */
    Deferred fallback;
    bool is_from_pack;
} Formal;

typedef ARRAY(Formal) Formals;

typedef enum { ROLE_FUNCTION, ROLE_CONSTRUCTOR, ROLE_DESTRUCTOR, ROLE_CONVERSION } RoutineRole;
typedef enum { ON_HOST = 1 << SIDE_HOST, ON_DEVICE = 1 << SIDE_DEVICE, ON_BOTH = 3 } Sides;

/* What attributes and CUDA's keywords say about a declaration. */
typedef struct Attributes {
    bool is_host, is_device, is_global, is_shared, is_constant, is_managed;
    bool is_forced_inline, is_never_inline, is_packed, is_trap;
    int alignment, max_threads, least_blocks;
    const char *instruction, *service, *special, *unsupported, *deprecated;
} Attributes;

/* A function of the source. Lowering makes an isa Function of it for each side that calls it. */
struct Routine {
    const char *name, *full_name;
    Span span;
    Type *type;
    RoutineRole role;
    Attributes attributes;
    Sides sides;
    Formals formals;
    const char *pack_name;
    Record *owner;
    int this_qualifiers;
    bool has_this, is_explicit, is_constexpr, is_deleted, is_lambda;
    bool is_generated; /* The compiler writes its body. */
    bool is_virtual, is_pure, must_override;
    int table_index;
    Routine *twin;   /* The same signature, for the other side. */
    Routine *hidden; /* Our header's, which this declaration of the user's repeats. */

    Template *template;
    Types arguments;

    Deferred source;
    Span needed_at; /* In the user's code. */
    int template_depth;
    bool is_referenced, is_being_defined;
    const Failure *failure;
    ARRAY(Routine *) callees;

    Node *body;
    Object *this_object, *rest_object; /* `rest` points at the variadic arguments. */
    Object *result_object;             /* A local variable that lives where the result goes. */
    ARRAY(Object *) parameters;
    int last_line;

    uint64_t address;         /* To the evaluator. */
    int function[2], visited; /* Lowering's. */
};

typedef enum {
    /* Places. */
    NODE_OBJECT,      /* `object` */
    NODE_TEMPORARY,   /* `object`, which this initialises */
    NODE_STRING,      /* `text` */
    NODE_ROUTINE,     /* `routine` */
    NODE_MEMBER,      /* `member` of the place `left` */
    NODE_DEREFERENCE, /* of `left` */
    NODE_ASSIGN,      /* left = right */
    NODE_UPDATE,      /* left = right, where `right` uses OLD, and OPERAND for the value `step` */

    /* Values. */
    NODE_CONSTANT, /* `bits`, as a register holds them */
    NODE_SPECIAL,  /* Special `variant` */

    NODE_OLD,
    NODE_OPERAND,
    NODE_LOAD,       /* from the place `left` */
    NODE_ADDRESS,    /* of the place `left` */
    NODE_CONVERT,    /* `left` */
    NODE_ARITHMETIC, /* `op` and `variant`, on `left` and perhaps `right` */
    NODE_OFFSET,     /* the pointer `left` plus `right` times `bits` bytes */
    NODE_AND,
    NODE_OR,
    NODE_CALL, /* `routine`, or the pointer `left`, with `list`; a struct goes by its address.
                * `text` names a virtual function. */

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
    NODE_LOOP,       /* `condition`, body `left`, `step`; unrolled as `variant` says */
    NODE_SWITCH,     /* on `condition`, into `left`, whose case labels are `list` */
    NODE_LABEL,      /* `right` is a case's value; `object` the last live one with a cleanup */
    NODE_GOTO,       /* the label `left` */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN, /* perhaps `left` */

    /* These get their meaning from where they are used, and never reach lowering. */
    NODE_BRACES,     /* `list` */
    NODE_DESIGNATED, /* .text = left, or [right] = left */
    NODE_OVERLOADS,  /* `name`, perhaps as a member of `left` */
} NodeKind;

typedef enum { CATEGORY_VALUE, CATEGORY_LVALUE, CATEGORY_EXPIRING } Category;

struct Node {
    NodeKind kind;
    Category category;
    Type *type;
    Span span;
    Node *left, *right, *condition, *step;
    Nodes list;
    Opcode op;
    int variant;
    uint64_t bits;
    Object *object;
    Routine *routine;
    const Member *member;
    const char *text;
    const struct Name *name;
    bool zeroes_first; /* CONSTRUCT and AGGREGATE */
    bool is_postfix;   /* An UPDATE that gives the old value; a LOOP that tests last. */
    bool is_address;   /* OVERLOADS after "&". */
    bool is_in_order;  /* A CONSTRUCT from braces, whose arguments run left to right. */
    bool is_parenthesised;
    int label, label_function; /* Lowering's. */
};

/* One side's reading of the file. */
typedef struct Unit {
    ARRAY(Routine *) kernels;
    ARRAY(Object *) statics; /* In the order of their initialisation. */
    ARRAY(Storage *) storages;
    Routine *entry;         /* NULL where there is no main. */
    const Failure *skipped; /* The first declaration that was unsupported, if any. */
} Unit;

/* NULL after an error. Everything lives in `arena`. */
Unit *parse_unit(Arena *arena, Preprocessor *preprocessor, const Tokens *tokens,
                 const CompileOptions *options, Diagnostics *diagnostics);

void failure_report(const Failure *failure, Diagnostics *diagnostics);
bool span_is_system(Span span);
const char *span_text(Arena *arena, Span span);
/* The line on which the scope ends. */
int scope_last_line(const Scope *scope);

/* The function that a call from `side` runs, or NULL where there is none for that side. */
Routine *routine_for_side(Routine *routine, Side side);
/* An overloaded `=` or `+=` starts from its right side, as the built-in ones do. */
bool name_is_assignment(const char *name);
/* What to tell whoever calls it from the wrong side. */
const char *routine_side_message(Arena *arena, const Routine *routine, Side side);
/* Where a kernel's argument lies in its block of arguments; one past the last gives the size. */
uint64_t kernel_argument_offset(Type *kernel, int index);

/* The storage that a pointer computed while compiling points into, or NULL. The pointer's low
 * half is the offset. */
Storage *storage_at(const Unit *unit, uint64_t pointer);
int64_t constant_integer(const Node *constant);
/* The at most two instructions, without operands, that convert one scalar into another. */
int conversion_steps(Type *from, Type *to, Span span, Instruction steps[2]);
