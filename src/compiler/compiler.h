/* CUDA C in, a Program out. Each stage is a folder:
 *
 *     preprocessor/   text to tokens
 *     frontend/       tokens to the typed tree of ast/
 *     lowering/       the tree to the intermediate representation of ir/
 *     link/           keeps what is reached, and gives out addresses
 *     passes/         optimises
 *     backend/        allocates registers and writes the instructions
 *
 * A compilation never prints, exits or leaks, since the player runs one on every edit. */
#pragma once

#include "base/diagnostics.h"
#include "compiler/common/options.h"
#include "isa/program.h"

/* NULL after an error. Release with program_free(). */
Program *compile(const CompileOptions *options, Diagnostics *diagnostics);
