/* Lowering: from the typed tree to the IR (compiler/ir/ir.h).
 *
 * It writes the plainest possible instructions: every variable is a slot, and every use of one is
 * a load or a store. Making that fast is the optimiser's job. It only reads the tree, and gives out
 * no addresses. Its result is an object file, which the linker makes part of a program.
 *
 *     unit.c          what a translation unit offers the linker
 *     references.c    the symbols that code and data mention
 *     data.c          static variables and string literals
 *     function.c      a function, and how it receives its arguments
 *     statements.c    with cleanups.c, which runs the destructors
 *     expressions.c   with calls.c, and lvalue.c for loads and stores
 *     unwinding.c     the way from a throw to its handler, where throw_analysis.c finds one
 *     emit.c          single instructions
 *     debug_info.c    what the program keeps of the source
 *
 * Statements, expressions, calls and cleanups call each other, since the tree nests them. */
#pragma once

#include "compiler/ast/tree.h"
#include "compiler/lowering/object_file.h"

/* Lowering recurses once for each level of the tree, and `a + b + c + ...` is a level a term. */
enum { MAX_TREE_DEPTH = 2000 };

/* This lists only what the linker starts from. It asks for the rest as it reaches it.
 * `sides` says whose reading of the file `unit` is, and `has_main` whether any unit has a main. */
ObjectFile *lower_unit(IrModule *module, const TranslationUnit *unit, Sides sides, bool has_main,
                       const CompileOptions *options);
