/* What names stand for, and the scopes that hold them: the symbol table. Only the front end sees
 * these. */
#pragma once

#include "compiler/ast/tree.h"
#include "compiler/preprocessor/preprocessor.h"

/* Keys under which a class's scope holds the functions that have no name. */
#define CONSTRUCTOR_NAME "(constructor)"
#define CONVERSION_NAME "(conversion)"

typedef enum { ACCESS_PUBLIC, ACCESS_PROTECTED, ACCESS_PRIVATE } MemberAccess;

typedef enum {
    ENTITY_OBJECT,
    ENTITY_MEMBER,
    ENTITY_CAPTURE, /* A `member` of the running lambda. */
    ENTITY_ROUTINE,
    ENTITY_TEMPLATE,
    ENTITY_TYPE,
    ENTITY_VALUE, /* An enumerator or a template's number: `type` is a VALUE or a placeholder. */
    ENTITY_NAMESPACE,
    ENTITY_PACK,
} EntityKind;

typedef struct Entity Entity;
typedef ARRAY(Entity *) Entities;

/* What a name stands for. */
struct Entity {
    EntityKind kind;
    const char *name;
    Span span;
    Entity *next;  /* An earlier one of the same name and scope. */
    Record *owner; /* Of a class's member. */
    MemberAccess access;
    bool is_tag; /* Declared as `struct NAME`, so a variable or function may share the name. */
    bool is_only_friend;      /* Declared just as a friend, so only its arguments find it. */
    const Token *declared_at; /* Of the user's; bodies that are read late do not see past it. */
    const char *unsupported;  /* The sentence with which any use is refused. */
    const Failure *skipped;   /* Likewise, for a function whose declaration was passed over. */
    Type *type;
    Object *object;
    Member *member;
    Routine *routine;
    Template *template;
    Scope *scope;
    Entities elements;
};

typedef enum { SCOPE_NAMESPACE, SCOPE_CLASS, SCOPE_ENUM, SCOPE_TEMPLATE, SCOPE_BLOCK } ScopeKind;

struct Scope {
    ScopeKind kind;
    Scope *parent;
    const char *prefix;  /* "std::" */
    Map names;           /* To the latest Entity of each. */
    Entities entities;   /* In the order of their declarations. */
    ARRAY(Scope *) used; /* using namespace */
    Record *record;
    MemberAccess access; /* Of the members being declared. */
    bool sees_pack;      /* Where false, nothing need look for a "..." to expand. */
    bool is_try_block;
    bool is_being_searched; /* Namespaces may use each other in a circle. */
    int last_line;          /* Set when a block ends. */
};

/* A name as written, such as `std::vector<int>::size_type`, and what it was found to mean. */
typedef struct QualifiedName {
    const char *text; /* The last part. */
    Span span;
    Scope *qualifier;
    Entities found; /* Several only for functions. */
    bool has_arguments;
    Types arguments;
    Type *type;       /* Where it names one. */
    Type *conversion; /* operator TYPE */
    bool is_destructor;
    bool is_applied; /* What follows shows that it is no variable. */
} QualifiedName;
