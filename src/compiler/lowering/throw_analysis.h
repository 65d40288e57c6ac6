/* Where on the host an exception can pass on its way to a handler. Only there is code needed. */
#pragma once

#include "compiler/ast/tree.h"

typedef struct ThrowAnalysis ThrowAnalysis;

/* NULL for a unit without a try block. */
ThrowAnalysis *analyse_throws(Arena *arena, const TranslationUnit *unit);

/* True if it may run while a try block is open further up the stack. */
bool runs_inside_try(const ThrowAnalysis *analysis, const Routine *routine);
/* These are true if it may end with an exception. */
bool routine_may_throw(const ThrowAnalysis *analysis, const Routine *routine);
bool call_may_throw(const ThrowAnalysis *analysis, const Node *call);
bool try_body_may_throw(const ThrowAnalysis *analysis, const Node *statement);
