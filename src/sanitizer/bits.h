/* Which bits of a result are undefined, given those of the operands. */
#pragma once

#include "isa/arithmetic.h"

typedef struct PartialValue {
    uint64_t value;
    uint64_t undefined; /* A set bit says that the value's bit could be either. */
} PartialValue;

/* For an arithmetic instruction. */
uint64_t undefined_bits(const Instruction *instruction,
                        const PartialValue operands[ARITHMETIC_OPERANDS]);
/* A mask, a shift or a conversion: it may want only a part of its operand, as for a bit-field. */
bool only_moves_bits(const Instruction *instruction, const PartialValue operands[]);

/* A condition holds if any bit is set, so one that is known to be set settles it. */
static inline bool is_settled(PartialValue condition)
{
    return !condition.undefined || condition.value & ~condition.undefined;
}
