/* The second half of the compiler: from linked IR to machine code. */
#pragma once

#include "compiler/ir/ir.h"

/* Optimises as the options say, allocates registers and completes the program. */
bool generate_code(IrModule *module, const CompileOptions *options, Diagnostics *diagnostics);
