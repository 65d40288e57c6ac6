/* The fast math functions, held against what an H100 returned. */
#include "isa/arithmetic.h"
#include "support/suite.h"

#include <math.h>
#include <stdio.h>

enum { RANGES = 28 };

static const struct {
    const char *name, *mnemonic, *accurate;
} functions[] = {
    {"__expf", "math.fastexp.f32", "math.exp.f32"},
    {"__exp10f", "math.fastexp10.f32", "math.exp10.f32"},
    {"__logf", "math.fastlog.f32", "math.log.f32"},
    {"__log2f", "math.fastlog2.f32", "math.log2.f32"},
    {"__log10f", "math.fastlog10.f32", "math.log10.f32"},
    {"__sinf", "math.fastsin.f32", "math.sin.f32"},
    {"__cosf", "math.fastcos.f32", "math.cos.f32"},
    {"__tanf", "math.fasttan.f32", "math.tan.f32"},
    {"__powf", "math.fastpow.f32", "math.pow.f32"},
    {"__fdividef", "math.fastdiv.f32", "div.f32"},
};

static float evaluate(const char *mnemonic, float x, float y)
{
    Instruction instruction = instruction_new(OP_MOVE, VALUE_NONE, (Span){0});
    ck_assert(instruction_parse_mnemonic(&instruction, mnemonic));
    union {
        float value;
        uint32_t bits;
    } a = {x}, b = {y};
    a.bits = (uint32_t)arithmetic_evaluate(&instruction, a.bits, b.bits, 0);
    return a.value;
}

/* In units in the last place of the accurate result. */
static double error_of(float result, float accurate)
{
    return fabs((double)result - accurate) /
           (nextafterf(fabsf(accurate), INFINITY) - fabsf(accurate));
}

/* The SFU's tables are not modelled, so single results differ. The mean errors must agree within
 * a factor of two, and half a unit for rounding. */
START_TEST(each_range_loses_as_much_as_the_card)
{
    FILE *file = fopen("assets/hardware/h100/fast_math.tsv", "r");
    ck_assert(file && fscanf(file, "%*[^\n]") == 0);
    char name[16];
    int range, count = 0;
    double ours = 0, cards = 0;
    for (float x, y, card; fscanf(file, "%15s %d %f %f %f", name, &range, &x, &y, &card) == 5;) {
        for (int i = 0; range == _i && i < COUNT_OF(functions); i++) {
            if (!string_equal(name, functions[i].name))
                continue;
            float result = evaluate(functions[i].mnemonic, x, y);
            float accurate = evaluate(functions[i].accurate, x, y);
            ck_assert_int_eq(fpclassify(result), fpclassify(card));
            if (isfinite(card) && isfinite(accurate)) {
                ours += error_of(result, accurate);
                cards += error_of(card, accurate);
                count++;
            }
        }
    }
    fclose(file);
    ck_assert_int_ge(count, 12);
    ck_assert_msg(fabs(ours - cards) <= 0.5 * count + MINIMUM(ours, cards),
                  "%g ulp, but the card has %g", ours / count, cards / count);
}

START_TEST(the_famous_surprises_happen)
{
    ck_assert(isnan(evaluate("math.fastpow.f32", -3, 2)));
    ck_assert(evaluate("math.fastdiv.f32", 1e38F, 2e38F) == 0);
    ck_assert(evaluate("math.fastsin.f32", 1e-7F, 0) == 0);
}

START_TEST(exact_cases_stay_exact)
{
    ck_assert(evaluate("math.fastexp.f32", 0, 0) == 1);
    ck_assert(evaluate("math.fastexp.f32", -INFINITY, 0) == 0);
    ck_assert(evaluate("math.fastexp.f32", 100, 0) == INFINITY);
    ck_assert(evaluate("math.fastlog.f32", 1, 0) == 0);
    ck_assert(evaluate("math.fastlog2.f32", 0, 0) == -INFINITY);
    ck_assert(evaluate("math.fastpow.f32", 2, 10) == 1024);
    ck_assert(evaluate("math.fastcos.f32", 0, 0) == 1);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_range_loses_as_much_as_the_card, 0, RANGES);
    tcase_add_test(tests, the_famous_surprises_happen);
    tcase_add_test(tests, exact_cases_stay_exact);
}
