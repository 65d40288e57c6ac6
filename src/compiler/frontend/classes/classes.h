/* Classes [class]: their layout, the members that the compiler writes, virtual functions and
 * lambdas. */
#pragma once

#include "compiler/frontend/syntax/declaration.h"

/* `name` is NULL for an unnamed one. */
Record *record_new(Parser *parser, const char *name, Scope *parent, Span span);
Type *parse_record(Parser *parser, Specifiers *specifiers);
void parse_record_body(Parser *parser, Record *record, bool is_class, Attributes attributes);
/* What `struct NAME` or `enum NAME` means, or NULL. */
Entity *find_tag(Parser *parser, const QualifiedName *name, bool is_declaring);
void declare_member(Parser *parser, const Specifiers *specifiers, const Declarator *declarator);
void declare_anonymous_member(Parser *parser, Type *type, Span span);
/* Gives the member its offset. */
Member *record_add_member(Parser *parser, Record *record, Member model, int alignment);
void record_finish(Parser *parser, Record *record);
/* Instantiates the class if need be. */
bool type_is_complete(Parser *parser, Type *type);
void type_require_complete(Parser *parser, Type *type, Span span);
/* True for a class, or an array of one, that our headers do not define. */
bool type_is_users_class(Type *type);
/* What __known__ says of a class, or of the template that it comes from. */
Known type_known_as(Type *type);
/* Gives a KNOWN_DETAIL class the name that messages will use from here on. */
void record_rename(Record *record, const char *full_name);
/* Fails if the entity is unsupported, or is a member that may not be named here. */
void entity_check_use(Parser *parser, const Entity *entity, Span span);

/* Special member functions [special]. */

void record_note_special_members(Parser *parser, Record *record);
void record_declare_implicit_members(Parser *parser, Record *record);
Entities record_constructors(Parser *parser, Record *record);
/* The statements that the compiler adds to such a function's body. */
Node *parse_member_initialisers(Parser *parser, Routine *constructor);
Node *generate_assignment(Parser *parser, Routine *routine);
Node *destroy_members(Parser *parser, Routine *destructor);
/* NULL where there is nothing to do. */
Node *destroy(Parser *parser, Node *place);
Node *destroy_elements(Parser *parser, Node *pointer, Node *count);

/* Virtual functions. */

/* At the start of a class's body, and at its end. */
void record_reserve_vtable(Parser *parser, Record *record);
void record_fill_vtable(Parser *parser, Record *record);
/* Fails for an abstract class [class.abstract]. */
void type_require_concrete(Parser *parser, Type *type, Span span);
/* A statement for a constructor or destructor; NULL where its class has no vtable. */
Node *point_at_own_vtable(Parser *parser, const Routine *routine);
/* Makes the call that gives `result` go through the vtable, if it is of a virtual function. */
Node *dispatch_virtually(Parser *parser, Node *result);

Node *parse_lambda(Parser *parser);
Routine *parse_lambda_signature(Parser *parser, Record *closure);
