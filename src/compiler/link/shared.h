/* The layout of each kernel's shared memory. */
#pragma once

#include "compiler/ir/ir.h"

/* Gives shared symbols their addresses. False if a kernel has too much. */
bool lay_out_shared_memory(IrModule *module, Diagnostics *diagnostics);
