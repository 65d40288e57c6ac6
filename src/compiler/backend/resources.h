/* The registers and local memory that a thread may have, and that a kernel is charged for. */
#pragma once

#include "compiler/ir/ir.h"

/* How many registers the function's code may name. */
int usable_registers(const CompileOptions *options, const Function *function);
/* Sets each kernel's `thread_registers` and `local_bytes`, once all code has been emitted. */
void charge_kernels(const IrModule *module, const CompileOptions *options);
