/* The edges of arithmetic, where C is silent and the GPU is not. */
#include "isa/arithmetic.h"
#include "gpu/execute/rows.h"
#include "isa/math.h"
#include "support/suite.h"

#define F32_NAN 0x7fffffff
#define F32_ONE 0x3f800000
#define F32_MINUS_ZERO 0x80000000
#define F32_INFINITY 0x7f800000
#define TOP_BIT 0x8000000000000000

static const struct {
    const char *mnemonic;
    uint64_t a, b, c, result;
} cases[] = {
    {"add.s32", 0x7fffffff, 1, 0, 0x80000000},
    {"div.s32", (uint32_t)-7, 2, 0, (uint32_t)-3},
    {"rem.s32", (uint32_t)-7, 2, 0, (uint32_t)-1},
    {"div.s32", 0x80000000, 0xffffffff, 0, 0x80000000},
    {"rem.s32", 0x80000000, 0xffffffff, 0, 0},
    {"div.s64", TOP_BIT, UINT64_MAX, 0, TOP_BIT},
    {"div.u32", 0xffffffff, 0xfffffffe, 0, 1},
    {"div.u32", 5, 0, 0, 0xffffffff},
    {"rem.s32", 5, 0, 0, 5},
    {"cvt.u8.f32", 0x43964000, 0, 0, 44}, /* 300.5 */
    {"shl.u32", 1, 32, 0, 0},
    {"shr.s32", 0x80000000, 99, 0, 0xffffffff},
    {"shr.u64", TOP_BIT, 63, 0, 1},
    {"abs.s32", 0x80000000, 0, 0, 0x80000000},
    {"mulhi.s64", UINT64_MAX, 2, 0, UINT64_MAX},
    {"madwide.s32", 0xffffffff, 4, 16, 12},
    {"madwide.u32", 0xffffffff, 4, 16, 0x40000000c},
    {"clz.u32", 0, 0, 0, 32},
    {"brev.u32", 6, 0, 0, 0x60000000},
    {"cvt.s8.s32", 0x180, 0, 0, 0xffffff80},
    {"cvt.u64.s32", 0xffffffff, 0, 0, UINT64_MAX},
    {"cvt.s32.f32", F32_INFINITY, 0, 0, 0x7fffffff},
    {"cvt.s32.f32", F32_NAN, 0, 0, 0},
    {"cvt.u32.f32", F32_ONE | F32_MINUS_ZERO, 0, 0, 0},
    {"cvt.s64.f32", F32_NAN, 0, 0, TOP_BIT},
    {"div.f32", 0, 0, 0, F32_NAN},
    {"min.f32", F32_NAN, F32_ONE, 0, F32_ONE},
    {"min.f32", 0, F32_MINUS_ZERO, 0, F32_MINUS_ZERO},
    {"set.ne.f32", F32_NAN, F32_NAN, 0, 1},
    {"mad.f32", 0x3f800001, 0x3f7ffffe, 0xbf800000, 0xa8800000}, /* 0, if it rounded twice */
    {"math.sqrt.f32", 0x40800000, 0, 0, 0x40000000},
    {"math.cospi.f32", 0x3f000000, 0, 0, 0},
    {"math.saturate.f32", F32_NAN, 0, 0, 0},
    {"math.nextafter.f32", F32_ONE, F32_INFINITY, 0, F32_ONE + 1},
};

START_TEST(gives_what_a_gpu_gives)
{
    Instruction instruction = instruction_new(OP_MOVE, VALUE_NONE, (Span){0});
    ck_assert(instruction_parse_mnemonic(&instruction, cases[_i].mnemonic));
    ck_assert_uint_eq(arithmetic_evaluate(&instruction, cases[_i].a, cases[_i].b, cases[_i].c),
                      cases[_i].result);
}
END_TEST

static uint64_t awkward_value(unsigned index, size_t bytes)
{
    static const uint64_t values[] = {
        0,
        1,
        7,
        31,
        32,
        64,
        0x7fffffff,
        0x80000000,
        0xffffffff,
        F32_ONE,
        0xcf000000,
        0x4f800000,
        F32_INFINITY,
        TOP_BIT,
        UINT64_MAX - 1,
        0x3ff8000000000000,
        0xc1e0000000200000,
    };
    uint64_t value = values[index % COUNT_OF(values)];
    return bytes == 8 ? value : (uint32_t)value;
}

static void compare_with_one_lane(RowLoop *loop, uint64_t (*compute)(uint64_t, uint64_t, uint64_t),
                                  const size_t bytes[4], const char *name)
{
    for (unsigned round = 0; round < 17; round++) {
        uint32_t rows[4][2 * ROW_LANES] = {0};
        uint64_t expected[ROW_LANES];
        for (int lane = 0; lane < ROW_LANES; lane++) {
            uint64_t values[3];
            for (int i = 0; i < 3; i++) {
                values[i] = awkward_value(lane + i * round, bytes[i + 1]);
                row_set(rows[i + 1], lane, 2, values[i]);
            }
            expected[lane] = compute(values[0], values[1], values[2]);
        }
        loop(rows[0], rows[1], rows[2], rows[3]);
        for (int lane = 0; lane < ROW_LANES; lane++) {
            uint64_t got = row_get(rows[0], lane, 2);
            bool both_nan = isnan(F64_from(got)) && isnan(F64_from(expected[lane]));
            if (got != expected[lane] && !(both_nan && strstr(name, "F64")))
                ck_abort_msg("%s differs in lane %d of round %u", name, lane, round);
        }
    }
}

#define X(op, type, detail, ...)                                                     \
    static uint64_t one_##op##_##type##_##detail(uint64_t a, uint64_t b, uint64_t c) \
    {                                                                                \
        return compute_##op##_##type##_##detail(a, b, c);                            \
    }
OPERATIONS(X)
#undef X

START_TEST(every_vector_loop_agrees_with_one_lane)
{
    const RowLoops *loops = row_loops(_i && HAS_WIDE_VECTORS);
#define X(op, type, detail, R, A, B, C, expression)                                          \
    compare_with_one_lane(                                                                   \
        loops->operations[OPERATION_##op##_##type##_##detail], one_##op##_##type##_##detail, \
        (size_t[]){sizeof(R), sizeof(A), sizeof(B), sizeof(C)}, #op #type #detail);
    OPERATIONS(X)
#undef X
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, gives_what_a_gpu_gives, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, every_vector_loop_agrees_with_one_lane, 0, 2);
}
