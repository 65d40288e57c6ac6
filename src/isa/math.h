/* The functions that the MATH instruction computes, for f32 and f64 alike: "math.pow.f32".
 *
 * Each is worked out in double precision and rounded once, which lies within CUDA's documented
 * error. The fast ones are the exception: see fast_math.h. Both operands have the instruction's
 * type, so ldexp takes its exponent as a float. fabs, fmin, fmax and fma have their own opcodes. */
#pragma once

/* What a real GPU spends on a function in single precision. */
typedef enum {
    MATH_COST_SIMPLE,  /* One ordinary arithmetic instruction. */
    MATH_COST_ROUND,   /* One instruction on the conversion unit. */
    MATH_COST_SPECIAL, /* One instruction on the special function unit. */
    MATH_COST_REFINED, /* That, and about eight ordinary instructions to refine it. */
    MATH_COST_SERIES,  /* A range reduction and a polynomial: about 25 instructions. */
    MATH_COST_LONG,    /* About 80 instructions. */
} MathCost;

/* name, text, operands, cost, value for the doubles a and b */
/* clang-format off */
#define MATH_FUNCTIONS(X)                                                  \
    X(SQRT,        "sqrt",      1, REFINED, sqrt(a))                       \
    X(RSQRT,       "rsqrt",     1, SPECIAL, 1 / sqrt(a))                   \
    X(RCP,         "rcp",       1, REFINED, 1 / a)                         \
    X(CBRT,        "cbrt",      1, SERIES,  cbrt(a))                       \
    X(HYPOT,       "hypot",     2, SERIES,  hypot(a, b))                   \
    X(EXP,         "exp",       1, REFINED, exp(a))                        \
    X(EXP2,        "exp2",      1, SPECIAL, exp2(a))                       \
    X(EXP10,       "exp10",     1, REFINED, pow(10, a))                    \
    X(EXPM1,       "expm1",     1, SERIES,  expm1(a))                      \
    X(LOG,         "log",       1, SERIES,  log(a))                        \
    X(LOG2,        "log2",      1, SERIES,  log2(a))                       \
    X(LOG10,       "log10",     1, SERIES,  log10(a))                      \
    X(LOG1P,       "log1p",     1, SERIES,  log1p(a))                      \
    X(LOGB,        "logb",      1, REFINED, logb(a))                       \
    X(POW,         "pow",       2, LONG,    pow(a, b))                     \
    X(SIN,         "sin",       1, SERIES,  sin(a))                        \
    X(COS,         "cos",       1, SERIES,  cos(a))                        \
    X(TAN,         "tan",       1, SERIES,  tan(a))                        \
    X(SINPI,       "sinpi",     1, SERIES,  sine_of_half_turns(a))         \
    X(COSPI,       "cospi",     1, SERIES,  cosine_of_half_turns(a))       \
    X(ASIN,        "asin",      1, SERIES,  asin(a))                       \
    X(ACOS,        "acos",      1, SERIES,  acos(a))                       \
    X(ATAN,        "atan",      1, SERIES,  atan(a))                       \
    X(ATAN2,       "atan2",     2, SERIES,  atan2(a, b))                   \
    X(SINH,        "sinh",      1, SERIES,  sinh(a))                       \
    X(COSH,        "cosh",      1, SERIES,  cosh(a))                       \
    X(TANH,        "tanh",      1, SERIES,  tanh(a))                       \
    X(ASINH,       "asinh",     1, SERIES,  asinh(a))                      \
    X(ACOSH,       "acosh",     1, SERIES,  acosh(a))                      \
    X(ATANH,       "atanh",     1, SERIES,  atanh(a))                      \
    X(ERF,         "erf",       1, SERIES,  erf(a))                        \
    X(ERFC,        "erfc",      1, LONG,    erfc(a))                       \
    X(TGAMMA,      "tgamma",    1, LONG,    tgamma(a))                     \
    X(LGAMMA,      "lgamma",    1, LONG,    lgamma(a))                     \
    X(FLOOR,       "floor",     1, ROUND,   floor(a))                      \
    X(CEIL,        "ceil",      1, ROUND,   ceil(a))                       \
    X(TRUNC,       "trunc",     1, ROUND,   trunc(a))                      \
    X(RINT,        "rint",      1, ROUND,   rint(a))                       \
    X(ROUND,       "round",     1, ROUND,   round(a))                      \
    X(FMOD,        "fmod",      2, LONG,    fmod(a, b))                    \
    X(REMAINDER,   "remainder", 2, LONG,    remainder(a, b))               \
    X(COPYSIGN,    "copysign",  2, SIMPLE,  copysign(a, b))                \
    X(LDEXP,       "ldexp",     2, REFINED, scale_by_power_of_two(a, b))   \
    X(NEXTAFTER,   "nextafter", 2, REFINED, next_after(a, b, is_single))   \
    X(SATURATE,    "saturate",  1, SIMPLE,  a > 0 ? fmin(a, 1) : 0)        \
    X(FAST_EXP,    "fastexp",   1, SPECIAL, fast_exp(a))                   \
    X(FAST_EXP10,  "fastexp10", 1, SPECIAL, fast_exp10(a))                 \
    X(FAST_LOG,    "fastlog",   1, SPECIAL, fast_log(a))                   \
    X(FAST_LOG2,   "fastlog2",  1, SPECIAL, fast_log2(a))                  \
    X(FAST_LOG10,  "fastlog10", 1, SPECIAL, fast_log10(a))                 \
    X(FAST_POW,    "fastpow",   2, REFINED, fast_pow(a, b))                \
    X(FAST_SIN,    "fastsin",   1, SPECIAL, fast_sin(a))                   \
    X(FAST_COS,    "fastcos",   1, SPECIAL, fast_cos(a))                   \
    X(FAST_TAN,    "fasttan",   1, REFINED, fast_tan(a))                   \
    X(FAST_DIVIDE, "fastdiv",   2, SPECIAL, fast_divide(a, b))

typedef enum {
#define X(name, ...) MATH_##name,
    MATH_FUNCTIONS(X)
#undef X
    MATH_FUNCTION_COUNT
} MathFunction;
/* clang-format on */

MathCost math_cost(MathFunction function);
