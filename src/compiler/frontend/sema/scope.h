/* Declaring names, and name lookup [basic.lookup].
 *
 * A search gives one entity, or a set of overloaded functions, or nothing. */
#pragma once

#include "compiler/frontend/parser.h"

Scope *scope_new(Parser *parser, ScopeKind kind, Scope *parent);
/* A block's scope, inside the current one. */
void scope_enter(Parser *parser);
void scope_leave(Parser *parser);
/* Returns the copy that the scope keeps. */
Entity *scope_add(Parser *parser, Scope *scope, Entity model);
/* Like scope_add, but refuses a second meaning for the name. */
Entity *scope_declare(Parser *parser, Scope *scope, Entity model);
/* After each declaration of a function; `is_new` for its first. */
void entity_note_declaration(Entity *entity, const Routine *declared, bool is_friend, bool is_new);

/* The latest entity of that name in just this scope; the others follow by `next`. */
Entity *scope_own(const Scope *scope, const char *name);
/* Inside `scope`, its bases and the namespaces that it uses. */
Entities scope_find_inside(Parser *parser, Scope *scope, const char *name);
/* For `scope::name`: likewise, but as things stood at the current token. */
Entities scope_find_qualified(Parser *parser, Scope *scope, const char *name);
/* Unqualified lookup [basic.lookup.unqual]: from the current scope outwards. */
Entities scope_find(Parser *parser, const char *name);
Entity *scope_find_first(Parser *parser, const char *name);
/* Argument-dependent lookup [basic.lookup.argdep]. Adds to `found`. */
void scope_find_by_argument(Parser *parser, Type *type, const char *name, Entities *found);
bool scope_has_template_parameter(const Scope *scope, const char *name);

/* True for a function template too. */
bool entity_is_function(const Entity *entity);
/* The function itself or, of a template, its signature with placeholders. */
const Routine *entity_signature(const Entity *function);

/* The nearest scope that is not one of template parameters. */
Scope *scope_declaring(Scope *scope);
Scope *scope_namespace(Scope *scope);
/* The innermost class around the scope, or NULL. */
Record *scope_record(const Scope *scope);
/* `onto`, with the template parameters that surround `scope` still in sight. */
Scope *scope_rebase(Parser *parser, Scope *scope, Scope *onto);
