/* What names stand for, and the scopes and templates that hold them. Only the parser sees these. */
#pragma once

#include "compiler/ast/tree.h"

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
    const char *unsupported;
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
    const char *prefix; /* "std::" */
    Map names;
    Entities entities;
    ARRAY(Scope *) used; /* using namespace */
    Record *record;
    MemberAccess access; /* Of the members being declared. */
    bool sees_pack, is_being_searched;
    int last_line;
};

/* A name as written, such as `std::vector<int>::size_type`, and what it was found to mean. */
typedef struct Name {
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
} Name;

typedef enum { TEMPLATE_FUNCTION, TEMPLATE_CLASS, TEMPLATE_ALIAS, TEMPLATE_VARIABLE } TemplateKind;

typedef struct TemplateParameter {
    const char *name;
    const Token *declaration; /* Of a number; NULL for a type. */
    const Token *fallback;
    bool is_pack;
} TemplateParameter;

typedef struct Instance {
    Types arguments;
    Type *type;
    Routine *routine;
    Object *object;
} Instance;

struct Template {
    TemplateKind kind;
    const char *name;
    Span span;
    ARRAY(TemplateParameter) parameters;
    Deferred source;      /* What follows `template <...>`. */
    Template *definition; /* The declaration that has the body; perhaps this one. */
    ARRAY(Instance) instances;
    const char *unsupported;

    const Failure *refusal; /* Why the last call's arguments made no sense in its declaration. */
    Routine *pattern;       /* A function's signature, with placeholders. */
    Record *closure;        /* Of a lambda with auto parameters. */

    ARRAY(Template *) partials, outside_members; /* Of a class. */
    Types specialised_for;                       /* Of each of those. */
    const Token *specialised_at;
};
