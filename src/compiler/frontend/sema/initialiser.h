/* Initialisation [dcl.init]. Each function gives the value that initialises an object. The value
 * for an array has the array's size in its type. */
#pragma once

#include "compiler/frontend/parser.h"

/* `T x;`. NULL where there is nothing to do. */
Node *initialise_by_default(Parser *parser, Type *type, Span span);
/* `T x(arguments);`, or `T()` if there are none. */
Node *initialise_directly(Parser *parser, Type *type, Nodes arguments, Span span);
/* `T x{...};` if `is_direct`, and otherwise `T x = {...};`. */
Node *initialise_from_braces(Parser *parser, Type *type, Node *braces, bool is_direct);
/* `T x = from;` for a class. */
Node *initialise_class(Parser *parser, Type *type, Node *from);
Node *initialise_from_string(Parser *parser, Type *type, Node *string);
/* As a generated copy constructor copies a member, which may be an array or a reference. */
Node *initialise_as_copy(Parser *parser, Type *type, Node *place);
/* `count` elements, each from `value`. */
Node *initialise_elements(Parser *parser, Type *element, Node *value, Node *count);
/* `self` holds the address of the object. */
Node *initialise_member_by_default(Parser *parser, const Member *member, Object *self, Span span);

/* `member` is NULL for an array's element or a base. */
void aggregate_add(Parser *parser, Node *aggregate, uint64_t offset, const Member *member,
                   Node *value);
/* True if the class can be constructed without arguments. */
bool type_has_default(Parser *parser, Type *type);
/* True if `T x = from;` finds a way to make the class. */
bool can_be_made_from(Parser *parser, Type *type, Node *from);
