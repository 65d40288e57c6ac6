/* The state of a byte, as initcheck tracks it, and what arithmetic does to it. */
#pragma once

#include "memory/region.h"

/* A state is BYTE_WRITTEN, or 1 + the index of its origin plus these two marks. */
enum {
    BYTE_CUT = 64,      /* Masked or shifted out of its word; with the next, only some bits were. */
    BYTE_DERIVED = 128, /* Computed with. */
};

typedef struct Tracked {
    uint64_t value;
    uint64_t shadow; /* A state for each of its bytes. */
} Tracked;

/* A mask, a shift or a conversion between integers: it may want only a part of its operand. */
bool instruction_moves_bytes(const Instruction *instruction);
uint64_t shadow_of_moved_bytes(const Instruction *instruction, Tracked a, Tracked b);

/* The first state in a shadow that is not BYTE_WRITTEN, if any. */
static inline int first_state(uint64_t shadow)
{
    return shadow ? (int)(shadow >> (__builtin_ctzll(shadow) & ~7) & 0xff) : BYTE_WRITTEN;
}
