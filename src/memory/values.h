/* Values on their way between memory and registers, for the host and the GPU alike. */
#pragma once

#include "isa/operations.h"

/* A word is by far the commonest size, and is moved without a call. */
ALWAYS_INLINE uint64_t read_value(const uint8_t *bytes, int size)
{
    uint32_t word;
    uint64_t value = 0;
    if (size != sizeof word) {
        memcpy(&value, bytes, size);
        return value;
    }
    memcpy(&word, bytes, sizeof word);
    return word;
}

ALWAYS_INLINE void write_value(uint8_t *bytes, int size, uint64_t value)
{
    if (size == 4)
        memcpy(bytes, &value, 4);
    else
        memcpy(bytes, &value, size);
}

/* Extends a narrow integer, as a register holds it. */
ALWAYS_INLINE uint64_t value_extend(ValueType type, uint64_t bits)
{
    return type == VALUE_S8    ? (uint32_t)(int8_t)bits
           : type == VALUE_S16 ? (uint32_t)(int16_t)bits
                               : bits;
}

/* What an atomic leaves in memory, given what it found there and its operands. */
uint64_t atomic_apply(const Instruction *instruction, uint64_t old, uint64_t b, uint64_t c);
