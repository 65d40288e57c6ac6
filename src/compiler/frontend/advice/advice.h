/* What to say about a mistake. The rest of the front end only finds that something does not fit.
 * These functions then work out what the student probably meant, which costs a correct program
 * nothing. */
#pragma once

#include "compiler/frontend/sema/call.h"

typedef enum {
    EXPECTED_NAME,
    EXPECTED_TYPE,
    EXPECTED_EXPRESSION,
    EXPECTED_DECLARATION,
    EXPECTED_OPERATOR,
    EXPECTED_STRING,
    EXPECTED_PARAMETER_TYPE,
    EXPECTED_LAMBDA_BODY,
    EXPECTED_KERNEL_ARGUMENTS,
    EXPECTED_TEMPLATE_PARAMETER,
    EXPECTED_MORE_VALUES,
    EXPECTED_MORE_ARGUMENTS,
} Expectation;

/* The current token is not what the grammar needs. */
_Noreturn void fail_expecting(Parser *parser, Expectation what);
_Noreturn void fail_expecting_token(Parser *parser, const char *text);

_Noreturn void fail_conversion(Parser *parser, Node *from, Type *to);
/* `right` is NULL for a unary operator. */
_Noreturn void fail_operands(Parser *parser, const char *symbol, Node *left, Node *right);
/* No candidate fits. */
_Noreturn void fail_call(Parser *parser, const OverloadCall *call);
_Noreturn void fail_argument_count(Parser *parser, Type *type, const Routine *routine, int given,
                                   Span span);
_Noreturn void fail_not_indexable(Parser *parser, const Node *array, Span span);
_Noreturn void fail_index(Parser *parser, const Node *index);
_Noreturn void fail_ellipsis(Parser *parser, const Node *argument);

_Noreturn void name_fail_undeclared(Parser *parser, const QualifiedName *name);
/* Refuses an unknown name if it is known to be part of what warpstep lacks. */
void name_check_library(Parser *parser, const QualifiedName *name);

/* These return if nothing is wrong, or if a warning is enough. */

void check_assignable(Parser *parser, const Node *place);
void check_format(Parser *parser, const Routine *routine, const Nodes *arguments);
/* At the end of a function's body. */
void warn_of_missing_return(Parser *parser, const Routine *routine, const Node *body);
void warn_of_unset_variables(Parser *parser);
/* After the ")" of an `if` or a loop. */
void warn_of_empty_body(Parser *parser, const char *keyword);
