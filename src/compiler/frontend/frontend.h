/* The front end: tokens in, a typed tree out. docs/front-end.md explains its ideas.
 *
 *     syntax/      the grammar, by recursive descent
 *     sema/        semantic analysis: lookup, types, conversions, overloads, initialisation
 *     classes/     layout, special members, vtables and lambdas
 *     templates/   deduction and instantiation
 *     constexpr/   the constant evaluator
 *     advice/      what to tell a student about a mistake
 *
 * These folders call each other in circles, because C++ does: whether `a * b;` is a declaration
 * depends on lookup, which may instantiate a template, which is parsed. */
#pragma once

#include "compiler/ast/tree.h"
#include "compiler/preprocessor/preprocessor.h"

/* NULL after an error. Everything lives in `arena`. */
TranslationUnit *parse_unit(Arena *arena, Preprocessor *preprocessor, const Tokens *tokens,
                            const CompileOptions *options, Diagnostics *diagnostics);
