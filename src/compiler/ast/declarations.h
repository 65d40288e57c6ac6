/* What a program declares: classes (Record), variables (Object) and functions (Routine).
 *
 * These have no names to look up and no templates left to fill in. A Scope, a Template or a
 * Token is only pointed at from here, for the front end to find its way back. */
#pragma once

#include "compiler/ast/failure.h"
#include "compiler/ast/type.h"
#include "compiler/common/options.h"
#include "isa/program.h"

typedef struct Node Node;
typedef struct Object Object;
typedef struct Record Record;
typedef struct Routine Routine;
typedef struct Scope Scope;
typedef struct Template Template;

/* Source that is kept as tokens until it is needed, with the scope to read it in. */
typedef struct Deferred {
    const struct Token *token; /* NULL for none. */
    Scope *scope;
} Deferred;

/* `noexcept`, `noexcept(condition)` or `throw()` [except.spec]. */
typedef struct ExceptionSpecification {
    Deferred condition; /* Read only when the answer matters, and then cleared. */
    bool is_noexcept;
} ExceptionSpecification;

/* Declarations of our headers that the front end treats specially. A header says so with
 * __known__("..."), so a name alone never has a special meaning. */
typedef enum {
    KNOWN_NOT,
    KNOWN_INITIALIZER_LIST, /* The class that a list in braces becomes. */
    KNOWN_NOTHROW,          /* The class that asks `new` for a null pointer. */
    KNOWN_DIM3,             /* This and the next get advice about a missing `.x`. */
    KNOWN_UINT3,
    KNOWN_CONTIGUOUS, /* A class whose elements are at .data(). */
    KNOWN_STRING,     /* A class whose characters are at .c_str(). */
    KNOWN_DETAIL,     /* A class that messages call by the name of its first alias. */
    KNOWN_ELEMENTS,   /* A member whose parts a structured binding names, rather than it. */
    KNOWN_THROW,      /* The function from which all unwinding starts. */
    KNOWN_EXCEPTION,  /* The class whose what() is printed if nothing catches it. */
    KNOWN_PRINTF,     /* A function whose arguments are checked against its format. */
    KNOWN_GUIDE,      /* A deduction guide, for the class template that it returns. */
    KNOWN_LIST_GUIDE, /* Likewise, but tried first for a list in braces. */
} Known;

/* A non-static data member. */
typedef struct Member {
    const char *name; /* NULL for an anonymous struct or union. */
    Span span;
    Type *type;
    uint64_t offset;
    int first_bit, bit_count; /* Of a bit-field; otherwise 0. */
    bool is_signed;           /* Likewise. */
    bool is_mutable;
    Known known;
    Type *captured_type; /* Of the variable that a lambda has captured, for decltype. */
    Node *constant;      /* The known value of what a lambda has captured by reference. */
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
    Known known;
    const Failure *failure; /* Why its body could not be read. */
    bool is_union, is_scoped, is_unnamed;
    bool is_unsigned; /* An enumeration with no declared type and no negative value. */
    bool is_packed;   /* By the attribute, rather than by a pragma. */
    int packing;      /* The largest alignment of a member; 0 for any. */
    int depth;        /* Of the classes inside it. */

    Type *base; /* At offset 0. */
    bool has_public_base;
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
    ARRAY(Routine *) virtuals; /* In the order of the vtable. */
    Object *vtable;            /* NULL where there are no virtual functions. */
    Routine *as_function;      /* Of a lambda without captures. */
    ARRAY(const char *) friends;

    Template *template; /* Of an instance, as are the rest. */
    Types arguments;
    const Template *partial; /* The partial specialisation that defines it, if one does. */
    bool is_specialised;
    int replayed_members; /* How many of the template's members defined outside it were read. */
    int searched;         /* The last argument-dependent lookup that came here. */
};

/* Bytes that exist while compiling: see frontend/constexpr/evaluate.c. */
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
    const int *last_line; /* Of its scope, which is still open when the object is made. */
    Node *initialiser;
    const Failure *failure; /* Why its initial value could not be read. */
    Node *cleanup;          /* Runs when its life ends. */
    Object *previous_live;  /* The one before it that has a cleanup, for checking jumps. */

    bool is_static; /* It has a fixed address. */
    Space space;    /* GENERIC where the source names none. */
    bool is_managed, is_extern, is_constexpr, is_referenced;
    bool is_thread_local;
    bool starts_with_thread; /* One of those outside a function, and it needs code to start. */
    bool is_extended;        /* A temporary that lives as long as the reference bound to it. */
    bool is_binding;         /* A reference, though decltype says that it is the part itself. */
    const Record *vtable_of; /* It is that class's vtable. */
    const char *special;     /* The machine supplies it: "threadIdx". */
    Node *constant;          /* The value of a const scalar, where known. */
    Storage *value;          /* Its initial bytes, where known. */
    uint64_t address;        /* Of a static one, to the evaluator. */

    /* For the warning about reading what was never set. */
    int mentions, reads, loop_depth;
    Span first_read; /* Set if that is its first mention. */
    bool is_read_outside_loops;
};

/* A formal parameter, as a declaration spells it. Reading the body makes an Object of it. */
typedef struct Formal {
    const char *name;
    Span span;
    Type *type;                 /* With its qualifiers, which the function's type drops. */
    const struct Token *tokens; /* Where it is written; may be NULL. */
    Deferred default_argument;
    bool is_from_pack;
} Formal;

typedef ARRAY(Formal) Formals;

typedef enum { ROLE_FUNCTION, ROLE_CONSTRUCTOR, ROLE_DESTRUCTOR, ROLE_CONVERSION } RoutineRole;

/* A set of Sides: what CUDA calls a function's execution space. */
typedef enum { ON_HOST = 1 << SIDE_HOST, ON_DEVICE = 1 << SIDE_DEVICE, ON_BOTH = 3 } Sides;

/* What attributes and CUDA's keywords say about a declaration. */
typedef struct Attributes {
    bool is_host, is_device, is_global, is_shared, is_constant, is_managed;
    bool is_forced_inline, is_never_inline, is_packed, is_trap;
    Known known;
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
    const struct Token *tokens; /* Where its specifiers start; may be NULL. */
    Record *owner;
    int this_qualifiers;
    bool has_this, is_explicit, is_constexpr, is_deleted, is_lambda;
    bool is_generated; /* The compiler writes its body. */
    bool is_virtual, is_pure, must_override;
    bool has_c_linkage;
    bool is_address_taken;
    bool is_noexcept; /* Set only in a unit that has a try block. */
    int vtable_index;
    Routine *inherited; /* The base's constructor that a `using` made this one from. */
    Routine *twin;      /* The same signature, for the other side. */
    Routine *hidden;    /* Our header's, which this declaration of the user's repeats. */

    Template *template; /* Of an instance, as are the arguments. */
    Types arguments;
    bool is_specialised;

    Deferred source; /* The body, which is read only once something needs it. */
    Span needed_at;  /* That something, in the user's code. */
    int template_depth;
    bool is_referenced, is_being_defined;
    const Failure *failure; /* Why the body could not be read. */
    ARRAY(Routine *) callees;

    Node *body;
    Object *this_object, *rest_object; /* `rest` points at the variadic arguments. */
    Object *result_object;             /* A local variable that lives where the result goes. */
    ARRAY(Object *) parameters;
    int last_line;

    uint64_t address; /* To the evaluator. */
};

/* The function that a call from `side` runs, or NULL where there is none for that side. */
Routine *routine_for_side(Routine *routine, Side side);
/* An overloaded `=` or `+=` starts from its right side, as the built-in ones do. */
bool name_is_assignment(const char *name);
/* What to tell whoever calls it from the wrong side. */
const Message *routine_wrong_side(Arena *arena, const Routine *routine, Side side);

/* Where a kernel's argument lies in its block of arguments; one past the last gives the size. */
uint64_t kernel_argument_offset(Type *kernel, int index);
