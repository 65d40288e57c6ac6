/* What declarations of variables and functions do, once syntax/ has read them. */
#pragma once

#include "compiler/frontend/syntax/declaration.h"

/* Belongs to the current function and scope, but is not declared there. `name` may be NULL. */
Object *object_new(Parser *parser, const char *name, Type *type, Span span);
/* For a local object with a cleanup: from here on, no jump may enter its scope. */
void object_make_live(Parser *parser, Object *object);
/* Lifetime extension [class.temporary]: a temporary lives as long as the reference or
 * initializer_list in `value` that is bound to it. That is to the end of the scope, or for ever. */
void extend_temporaries(Parser *parser, const Node *value, bool is_static);
/* Reads the initialiser. Returns the statement to run in its place, or NULL. */
Node *declare_variable(Parser *parser, const Specifiers *specifiers, Declarator *declarator);
/* A local variable with this initialiser. `name` is NULL for a hidden one. */
Node *declare_local(Parser *parser, const char *name, Type *type, Node *value, Span span);
/* `place`, which names the variable, after starting it if need be. */
Node *use_thread_local(Parser *parser, Node *place, const Object *object);
Node *declare_array_copy(Parser *parser, Node *array, Span span);
/* `names` is the "[" of a structured binding. */
Node *declare_bindings(Parser *parser, Type *type, const Token *names, Node *value);
Node *declare_anonymous_union(Parser *parser, Type *type, Span span);
/* Names a parameter in the current scope, or adds it to `pack`, which may be NULL. */
Object *declare_formal(Parser *parser, const Formal *formal, Entity *pack);

/* Returns true if the declaration had a body. */
bool declare_function(Parser *parser, const Specifiers *specifiers, const Declarator *declarator);
Routine *routine_new(Parser *parser, const Specifiers *specifiers, const Declarator *declarator);
/* A `void ()` that the compiler writes itself; the caller gives it a body. */
Routine *routine_for_host(Parser *parser, const char *name, Span span);
void routine_adopt_definition(Routine *routine, const Routine *definition);
/* The name under which a scope holds it. */
const char *routine_key(const Routine *routine);
bool routine_same_signature(const Routine *a, const Routine *b);
/* For a message: "f(int, float *)". */
const char *routine_signature(Parser *parser, const Routine *routine);

/* Notes that the program may run it [basic.def.odr], so its body will be read. */
void routine_reference(Parser *parser, Routine *routine, Span span);
/* Reads the body now, if there is one. */
void routine_define(Parser *parser, Routine *routine);
/* Likewise, but keeps a failure that matters only if the function is reached. */
void routine_check(Parser *parser, Routine *routine);
/* Reads the body if only that can tell. */
Type *routine_result(Parser *parser, Routine *routine, Span span);
