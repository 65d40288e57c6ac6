/* What the arithmetic instructions compute. The machine and the constant folder share it. */
#pragma once

#include "isa/instruction.h"

enum { ARITHMETIC_OPERANDS = 3 };

/* True if the result depends on the operands alone, and nothing else happens. */
static inline bool instruction_is_arithmetic(const Instruction *instruction)
{
    return opcode_has(instruction->op, OPCODE_ARITHMETIC);
}

/* False where the operation has no meaning for the type, as with "rem.f32". */
bool arithmetic_is_defined(const Instruction *instruction);

/* Operands and result are bit patterns; a 32-bit value has its upper half zero. */
uint64_t arithmetic_evaluate(const Instruction *instruction, uint64_t a, uint64_t b, uint64_t c);
/* Likewise, but as an x86-64 processor does it: see host_operations.h. */
uint64_t host_arithmetic_evaluate(const Instruction *instruction, uint64_t a, uint64_t b,
                                  uint64_t c);
