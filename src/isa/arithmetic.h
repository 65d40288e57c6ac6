/* What the arithmetic instructions compute. The machine and the constant folder share it. */
#pragma once

#include "isa/instruction.h"

/* True if the result depends on the operands alone, and nothing else happens. */
bool instruction_is_arithmetic(const Instruction *instruction);

/* Operands and result are bit patterns; a 32-bit value has its upper half zero. */
uint64_t arithmetic_evaluate(const Instruction *instruction, uint64_t a, uint64_t b, uint64_t c);
