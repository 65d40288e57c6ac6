/* Random programs in the optimiser's input language, and a plain interpreter for one thread that
 * runs them both before and after code generation. */
#pragma once

#include "compiler/generate.h"

enum { TEST_MEMORY_BYTES = 1024 };

/* Function 0 takes two pointers, which may overlap, and an int. It ends, whatever they are. */
IrModule random_module(Arena *arena, uint64_t seed, FunctionKind kind);

/* Runs function 0 on `memory`: from the module's own code, or else from its program's. */
void interpret(const IrModule *module, bool is_generated, uint8_t memory[TEST_MEMORY_BYTES],
               int second_offset, int number);
