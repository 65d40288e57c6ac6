/* Overload resolution [over.match], and building the call that it chooses. */
#pragma once

#include "compiler/frontend/parser.h"

/* The question that overload resolution is asked, and its answer. */
typedef struct OverloadCall {
    const QualifiedName *name; /* For its template arguments; may be NULL. */
    Entities candidates;
    Node *object;
    Nodes arguments;
    bool is_operator; /* The first argument is the object, for those candidates that are methods. */
    bool forbids_explicit, forbids_user_conversions;
    Span span;

    Entity *chosen;
    const struct ConversionSequence *sequences; /* The chosen one's: its object, then the rest. */
    Routine *ambiguous_with;                    /* Set where the choice was ambiguous. */
} OverloadCall;

/* NULL where no candidate fits. */
Routine *overload_choose(Parser *parser, OverloadCall *call);
/* Fails if the choice was ambiguous, or may not be used. */
void overload_check(Parser *parser, const OverloadCall *call, const Routine *routine);
/* Fails unless exactly one is best. */
Routine *overload_resolve(Parser *parser, OverloadCall *call);
/* The one function that the name means as a `type` [over.over], which may be NULL for any; or
 * NULL. */
Routine *overload_pick(Parser *parser, const Node *overloads, Type *type);

Node *build_call(Parser *parser, Node *callee, Nodes arguments, Span span);
Node *build_method_call(Parser *parser, Node *object, const char *text, Nodes arguments);
/* `object` is NULL for a plain function, or for the current `this`. */
Node *build_routine_call(Parser *parser, Routine *routine, Node *object, const Nodes *arguments,
                         Span span);
/* Calls a function of our headers, whatever the user has declared by that name. */
Node *build_library_call(Parser *parser, const char *text, Nodes arguments, Span span);
/* NULL where no overloaded operator fits. */
Node *build_operator_call(Parser *parser, const char *symbol, Nodes operands, Span span);
/* Adds the default arguments. `routine` is NULL for a call through a pointer. */
Nodes convert_arguments(Parser *parser, Type *type, const Routine *routine, const Nodes *arguments,
                        Span span);
/* Checks that the current function may call it, and asks for its body. */
void routine_note_call(Parser *parser, Routine *routine, Span span);
