/* Arithmetic on rows. Each entry of the table in isa/operations.h becomes a loop over 32 lanes with
 * no branch in it. Lanes that are switched off compute too, and their results are dropped. */
#include "gpu/execute/rows.h"

/* Rows either coincide or lie apart, so no lane ever reads what another wrote. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed"
#define INDEPENDENT_LANES _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT_LANES _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#endif

#define ROWS_OF(Type) ((int)sizeof(Type) / 4)

/* clang-format off */
#define DEFINE_LOOP(cpu, attributes, name, R, A, B, C)                                         \
    attributes static void cpu##_##name(uint32_t *result, const uint32_t *a, const uint32_t *b, \
                                        const uint32_t *c)                                     \
    {                                                                                          \
        INDEPENDENT_LANES                                                                      \
        for (int lane = 0; lane < ROW_LANES; lane++)                                           \
            row_set(result, lane, ROWS_OF(R),                                                  \
                    compute_##name(row_get(a, lane, ROWS_OF(A)), row_get(b, lane, ROWS_OF(B)), \
                                   row_get(c, lane, ROWS_OF(C))));                             \
    }

#define X(op, type, detail, R, A, B, C, expression)          \
    DEFINE_LOOP(plain, , op##_##type##_##detail, R, A, B, C) \
    DEFINE_LOOP(wide, WIDE_VECTORS, op##_##type##_##detail, R, A, B, C)
OPERATIONS(X)
#undef X

#define FOUR_BITS(n) 1u << (n), 2u << (n), 4u << (n), 8u << (n)
const uint32_t lane_bits[ROW_LANES] = {
    FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
    FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28),
};

#define DEFINE_MASK_LOOPS(cpu, attributes)                                                \
    attributes static void cpu##_blend(uint32_t *to, const uint32_t *from, RowMask lanes) \
    {                                                                                     \
        INDEPENDENT_LANES                                                                 \
        for (int lane = 0; lane < ROW_LANES; lane++)                                      \
            to[lane] ^= (to[lane] ^ from[lane]) & -(U32)((lanes & lane_bits[lane]) != 0); \
    }                                                                                     \
    attributes static RowMask cpu##_true_lanes(const uint32_t *row)                       \
    {                                                                                     \
        RowMask lanes = 0;                                                                \
        INDEPENDENT_LANES                                                                 \
        for (int lane = 0; lane < ROW_LANES; lane++)                                      \
            lanes |= lane_bits[lane] & -(U32)(row[lane] != 0);                            \
        return lanes;                                                                     \
    }
DEFINE_MASK_LOOPS(plain, )
DEFINE_MASK_LOOPS(wide, WIDE_VECTORS)

#define X(op, type, detail, ...) plain_##op##_##type##_##detail,
static const RowLoops plain_loops = {{OPERATIONS(X)}, plain_blend, plain_true_lanes};
#undef X
#define X(op, type, detail, ...) wide_##op##_##type##_##detail,
static const RowLoops wide_loops = {{OPERATIONS(X)}, wide_blend, wide_true_lanes};
#undef X
/* clang-format on */

const RowLoops *row_loops(bool is_wide)
{
    return is_wide ? &wide_loops : &plain_loops;
}
