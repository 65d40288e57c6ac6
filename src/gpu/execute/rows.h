/* Registers as a structure of arrays, so that the host's SIMD units can play a warp.
 *
 * Every operand is a row: one 32-bit word for each of 32 lanes. A register is a row, and so is a
 * constant, repeated once and for all when its function is decoded. An instruction is then a
 * short loop over rows, which the C compiler turns into vector instructions. A 64-bit value
 * takes two neighbouring rows. A narrow warp leaves lanes unused, and one of 64 runs in two
 * halves. */
#pragma once

#include "isa/operations.h"

enum { ROW_LANES = 32, ROW_BYTES = ROW_LANES * sizeof(uint32_t) };

typedef uint32_t RowMask; /* Bit 0 is the row's first lane. */

/* Computes every lane of a row. The result may be one of the operands. */
typedef void RowLoop(uint32_t *result, const uint32_t *a, const uint32_t *b, const uint32_t *c);

/* The loops over rows, compiled for one kind of CPU. */
typedef struct RowLoops {
    RowLoop *operations[OPERATION_COUNT];
    void (*blend)(uint32_t *to, const uint32_t *from, RowMask lanes);
    RowMask (*true_lanes)(const uint32_t *row);
} RowLoops;

/* x86-64 only promises SSE2, so the hot loops are compiled twice and chosen at run time. */
#if defined(__x86_64__)
#define WIDE_VECTORS __attribute__((target("avx2,fma")))
#define HAS_WIDE_VECTORS (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#else
#define WIDE_VECTORS
#define HAS_WIDE_VECTORS false
#endif

/* Each lane's bit of a RowMask, as a row. */
extern const uint32_t lane_bits[ROW_LANES];
const RowLoops *row_loops(bool is_wide);

ALWAYS_INLINE uint64_t row_get(const uint32_t *row, int lane, int rows)
{
    return rows == 2 ? row[lane] | (uint64_t)row[lane + ROW_LANES] << 32 : row[lane];
}

ALWAYS_INLINE void row_set(uint32_t *row, int lane, int rows, uint64_t value)
{
    row[lane] = (uint32_t)value;
    if (rows == 2)
        row[lane + ROW_LANES] = (uint32_t)(value >> 32);
}

ALWAYS_INLINE void row_fill(uint32_t *row, int rows, uint64_t value)
{
    for (int i = 0; i < rows; i++, value >>= 32)
        for (int lane = 0; lane < ROW_LANES; lane++)
            row[i * ROW_LANES + lane] = (uint32_t)value;
}

/* An operand or a result that is absent still has a row. */
static inline int rows_of(ValueType type)
{
    return value_bytes(type) == 8 ? 2 : 1;
}
