/* The meaning of every arithmetic instruction, as one table of C expressions.
 *
 * The constant folder, the host's lane and the loops over a warp's lanes are all made from this
 * table, so they cannot disagree. No expression has undefined behaviour for any operands; where C
 * leaves a result open, the table gives what was measured on a GPU of compute capability 9.0. */
#pragma once

#include "isa/fast_math.h"
#include "isa/instruction.h"
#include "isa/math.h"

#include <math.h>
#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* The C types of the table, named so that a macro can paste them. */
typedef uint32_t U32;
typedef int32_t S32;
typedef uint64_t U64;
typedef int64_t S64;
typedef float F32;
typedef double F64;

/* U32_from(bits) reads a bit pattern as a value, and U32_bits(value) does the reverse. */
#define DEFINE_BIT_CASTS(Type, Pattern)           \
    typedef Pattern Type##Bits;                   \
    typedef union {                               \
        Pattern bits;                             \
        Type value;                               \
    } Type##Cast;                                 \
    ALWAYS_INLINE Type Type##_from(Pattern bits)  \
    {                                             \
        return (Type##Cast){.bits = bits}.value;  \
    }                                             \
    ALWAYS_INLINE Pattern Type##_bits(Type value) \
    {                                             \
        return (Type##Cast){.value = value}.bits; \
    }
DEFINE_BIT_CASTS(U32, U32)
DEFINE_BIT_CASTS(S32, U32)
DEFINE_BIT_CASTS(F32, U32)
DEFINE_BIT_CASTS(U64, U64)
DEFINE_BIT_CASTS(S64, U64)
DEFINE_BIT_CASTS(F64, U64)

/* Single precision has one NaN on a GPU, and it is positive. Double precision keeps payloads. */
ALWAYS_INLINE F32 F32_tidy(F32 value)
{
    return F32_from(isnan(value) ? 0x7fffffff : F32_bits(value));
}

ALWAYS_INLINE F64 F64_tidy(F64 value)
{
    return value;
}

/* Doubles divide 32-bit integers exactly, and CPUs can divide several doubles at once. */
ALWAYS_INLINE U32 U32_quotient(U32 a, U32 b)
{
    return (U32)((F64)a / (F64)(b + (b == 0)));
}

ALWAYS_INLINE U32 S32_quotient(S32 a, S32 b)
{
    S32 would_trap = (b == 0) | ((a == INT32_MIN) & (b == -1));
    return (U32)(S32)((F64)a / (F64)((b & (would_trap - 1)) | would_trap));
}

ALWAYS_INLINE U64 U64_quotient(U64 a, U64 b)
{
    return b ? a / b : 0;
}

ALWAYS_INLINE U64 S64_quotient(S64 a, S64 b)
{
    return b == 0 || b == -1 ? -(U64)a : (U64)(a / b);
}

ALWAYS_INLINE U64 reverse_bits(U64 a)
{
    a = (a >> 1 & 0x5555555555555555) | (a & 0x5555555555555555) << 1;
    a = (a >> 2 & 0x3333333333333333) | (a & 0x3333333333333333) << 2;
    a = (a >> 4 & 0x0f0f0f0f0f0f0f0f) | (a & 0x0f0f0f0f0f0f0f0f) << 4;
    return __builtin_bswap64(a);
}

/* sin(pi * a), exact at whole numbers since the argument is reduced first. */
static inline double sine_of_half_turns(double a)
{
    double turn = remainder(a, 2);
    return sin(M_PI * (fabs(turn) > 0.5 ? copysign(1, turn) - turn : turn));
}

static inline double cosine_of_half_turns(double a)
{
    return sine_of_half_turns(0.5 - fabs(remainder(a, 2)));
}

static inline double scale_by_power_of_two(double a, double exponent)
{
    return ldexp(a, (int)fmax(-1e5, fmin(exponent, 1e5)));
}

static inline double next_after(double a, double b, bool is_single)
{
    return is_single ? nextafterf((float)a, (float)b) : nextafter(a, b);
}

ALWAYS_INLINE double math_value(MathFunction function, double a, double b, bool is_single)
{
    switch (function) {
#define X(name, text, operands, cost, value) \
    case MATH_##name: return value;
        MATH_FUNCTIONS(X)
#undef X
    default: return NAN;
    }
}

/* Without branches, so that it vectorises. */
ALWAYS_INLINE S32 saturated_single(F32 a)
{
    U32 fits = -(U32)(fabsf(a) < 0x1p31f), is_number = -(U32)!isnan(a);
    U32 limit = INT32_MAX + (F32_bits(a) >> 31);
    return S32_from((U32)(S32)F32_from(F32_bits(a) & fits) | (limit & ~fits & is_number));
}

/* The bits of a or b, whichever `takes_a` says; of two equal numbers, `for_equal`. */
#define CHOSEN(T, takes_a, for_equal)                                                           \
    (((for_equal) & -(T##Bits)(a == b)) |                                                       \
     ((T##_bits(b) ^ ((T##_bits(a) ^ T##_bits(b)) & -(T##Bits)((takes_a) | (isnan(b) != 0)))) & \
      -(T##Bits)(a != b)))

/* A float as an integer of range [low, high]. */
#define SATURATED(Type, low, high, for_nan) \
    (isnan(a) ? (Type)(for_nan) : a <= (F64)(low) ? (low) : a >= (F64)(high) ? (high) : (Type)a)

/* clang-format off */

/* X(opcode, type, detail, the C types of the result and of a, b and c, expression). The detail is a
 * comparison, a function, or the type converted from. Signed instructions that have no row of their own
 * use the unsigned one, and so do moves of floats. */
#define BIT_OPERATIONS(X, T, width)                                                        \
    X(MOVE,          T, ANY, T,   T, T,   T,   a)                                          \
    X(SELECT,        T, ANY, T,   T, T,   U32, c ? a : b)                                  \
    X(ADD,           T, ANY, T,   T, T,   T,   a + b)                                      \
    X(SUBTRACT,      T, ANY, T,   T, T,   T,   a - b)                                      \
    X(MULTIPLY,      T, ANY, T,   T, T,   T,   a * b)                                      \
    X(MULTIPLY_ADD,  T, ANY, T,   T, T,   T,   a * b + c)                                  \
    X(NEGATE,        T, ANY, T,   T, T,   T,   -a)                                         \
    X(ABSOLUTE,      T, ANY, T,   T, T,   T,   a)                                          \
    X(AND,           T, ANY, T,   T, T,   T,   a & b)                                      \
    X(OR,            T, ANY, T,   T, T,   T,   a | b)                                      \
    X(XOR,           T, ANY, T,   T, T,   T,   a ^ b)                                      \
    X(NOT,           T, ANY, T,   T, T,   T,   ~a)                                         \
    X(SHIFT_LEFT,    T, ANY, T,   T, U32, T,   (a << (b % (width))) & -(T)(b < (width)))   \
    X(SHIFT_RIGHT,   T, ANY, T,   T, U32, T,   (a >> (b % (width))) & -(T)(b < (width)))   \
    X(COUNT_BITS,    T, ANY, U32, T, T,   T,   __builtin_popcountll(a))                    \
    X(LEADING_ZEROS, T, ANY, U32, T, T,   T,   (width) - (a ? 64 - __builtin_clzll(a) : 0))\
    X(REVERSE_BITS,  T, ANY, T,   T, T,   T,   reverse_bits(a) >> (64 - (width)))          \
    X(COMPARE,       T, EQ,  U32, T, T,   T,   a == b)                                     \
    X(COMPARE,       T, NE,  U32, T, T,   T,   a != b)

#define ORDER_OPERATIONS(X, T)               \
    X(COMPARE, T, LT, U32, T, T, T, a < b)   \
    X(COMPARE, T, LE, U32, T, T, T, a <= b)  \
    X(COMPARE, T, GT, U32, T, T, T, a > b)   \
    X(COMPARE, T, GE, U32, T, T, T, a >= b)

/* U is T without its sign, and Wide has twice its bits. Dividing by zero sets every bit. */
#define INTEGER_OPERATIONS(X, T, U, Wide, width)                                             \
    X(MULTIPLY_HIGH, T, ANY, T, T, T, T, (Wide)a * b >> (width))                             \
    X(DIVIDE,        T, ANY, U, T, T, T, T##_quotient(a, b) | -(U)(b == 0))                  \
    X(REMAINDER,     T, ANY, U, T, T, T, (U)a - T##_quotient(a, b) * (U)b)                   \
    X(MINIMUM,       T, ANY, T, T, T, T, a < b ? a : b)                                      \
    X(MAXIMUM,       T, ANY, T, T, T, T, a > b ? a : b)                                      \
    ORDER_OPERATIONS(X, T)

#define SIGNED_OPERATIONS(X, T, U, width)                                      \
    X(ABSOLUTE,    T, ANY, U, T, T,   T, a < 0 ? -(U)a : (U)a)                 \
    X(SHIFT_RIGHT, T, ANY, T, T, U32, T, a >> (b < (width) ? b : (width) - 1))

/* The functions of math.h that a CPU has instructions for get rows, and so loops, of their own. */
#define QUICK_MATH(X, T, name) \
    X(MATH, T, name, T, T, T, T, T##_tidy((T)math_value(MATH_##name, a, b, sizeof(T) == 4)))

/* The minimum and maximum ignore a NaN, and put -0 below +0. */
#define FLOAT_OPERATIONS(X, T, fused, magnitude)                                           \
    X(ADD,          T, ANY, T,   T, T, T, T##_tidy(a + b))                                 \
    X(SUBTRACT,     T, ANY, T,   T, T, T, T##_tidy(a - b))                                 \
    X(MULTIPLY,     T, ANY, T,   T, T, T, T##_tidy(a * b))                                 \
    X(MULTIPLY_ADD, T, ANY, T,   T, T, T, T##_tidy(fused(a, b, c)))                        \
    X(DIVIDE,       T, ANY, T,   T, T, T, T##_tidy(a / b))                                 \
    X(NEGATE,       T, ANY, T,   T, T, T, -a)                                              \
    X(ABSOLUTE,     T, ANY, T,   T, T, T, magnitude(a))                                    \
    X(MINIMUM,      T, ANY, T,   T, T, T,                                                  \
      T##_from(CHOSEN(T, a < b, T##_bits(a) | T##_bits(b))))                               \
    X(MAXIMUM,      T, ANY, T,   T, T, T,                                                  \
      T##_from(CHOSEN(T, a > b, T##_bits(a) & T##_bits(b))))                               \
    QUICK_MATH(X, T, SQRT)                                                                 \
    QUICK_MATH(X, T, RSQRT)                                                                \
    QUICK_MATH(X, T, RCP)                                                                  \
    QUICK_MATH(X, T, FAST_DIVIDE)                                                          \
    X(COMPARE,      T, EQ,  U32, T, T, T, a == b)                                          \
    X(COMPARE,      T, NE,  U32, T, T, T, a != b)                                          \
    ORDER_OPERATIONS(X, T)

/* From the type F to the narrow integers, by way of a 32-bit `whole`. */
#define NARROWING_OPERATIONS(X, F, signed_whole, whole)        \
    X(CONVERT, S8,  F, S32, F, F, F, (int8_t)(signed_whole))   \
    X(CONVERT, U8,  F, U32, F, F, F, (uint8_t)(whole))         \
    X(CONVERT, S16, F, S32, F, F, F, (int16_t)(signed_whole))  \
    X(CONVERT, U16, F, U32, F, F, F, (uint16_t)(whole))

#define FROM_INTEGER_OPERATIONS(X, F)    \
    X(CONVERT, U32, F, U32, F, F, F, a)  \
    X(CONVERT, U64, F, U64, F, F, F, a)  \
    X(CONVERT, F32, F, F32, F, F, F, a)  \
    X(CONVERT, F64, F, F64, F, F, F, a)  \
    NARROWING_OPERATIONS(X, F, a, a)

/* A NaN becomes 0 from f32 to 32 bits, and otherwise the integer with only its top bit set. */
#define FROM_FLOAT_OPERATIONS(X, F, to_s32, nan32)                                    \
    X(CONVERT, S32, F, S32, F, F, F, to_s32)                                          \
    X(CONVERT, U32, F, U32, F, F, F, SATURATED(U32, 0, UINT32_MAX, nan32))            \
    X(CONVERT, S64, F, S64, F, F, F, SATURATED(S64, INT64_MIN, INT64_MAX, INT64_MIN)) \
    X(CONVERT, U64, F, U64, F, F, F, SATURATED(U64, 0, UINT64_MAX, INT64_MIN))        \
    X(CONVERT, F32, F, F32, F, F, F, a)                                               \
    X(CONVERT, F64, F, F64, F, F, F, a)                                               \
    NARROWING_OPERATIONS(X, F, SATURATED(S32, INT32_MIN, INT32_MAX, 0),               \
                         SATURATED(U32, 0, UINT32_MAX, 0))

#define OPERATIONS(X)                                                            \
    BIT_OPERATIONS(X, U32, 32)                                                   \
    BIT_OPERATIONS(X, U64, 64)                                                   \
    INTEGER_OPERATIONS(X, U32, U32, U64, 32)                                     \
    INTEGER_OPERATIONS(X, S32, U32, S64, 32)                                     \
    INTEGER_OPERATIONS(X, U64, U64, __uint128_t, 64)                             \
    INTEGER_OPERATIONS(X, S64, U64, __int128_t, 64)                              \
    SIGNED_OPERATIONS(X, S32, U32, 32)                                           \
    SIGNED_OPERATIONS(X, S64, U64, 64)                                           \
    X(MULTIPLY_ADD_WIDE, U32, ANY, U64, U32, U32, U64, (U64)a * b + c)           \
    X(MULTIPLY_ADD_WIDE, S32, ANY, U64, S32, S32, U64, (U64)((S64)a * b) + c)    \
    FLOAT_OPERATIONS(X, F32, fmaf, fabsf)                                        \
    FLOAT_OPERATIONS(X, F64, fma, fabs)                                          \
    FROM_INTEGER_OPERATIONS(X, U32)                                              \
    FROM_INTEGER_OPERATIONS(X, S32)                                              \
    FROM_INTEGER_OPERATIONS(X, U64)                                              \
    FROM_INTEGER_OPERATIONS(X, S64)                                              \
    FROM_FLOAT_OPERATIONS(X, F32, saturated_single(a), 0)                        \
    FROM_FLOAT_OPERATIONS(X, F64, SATURATED(S32, INT32_MIN, INT32_MAX, INT32_MIN), INT32_MIN)

typedef enum {
#define X(op, type, detail, ...) OPERATION_##op##_##type##_##detail,
    OPERATIONS(X)
#undef X
    OPERATION_COUNT
} OperationRow;

/* One function for each row, from bit patterns to a bit pattern: compute_ADD_F32_ANY(a, b, c). */
#define DEFINE_COMPUTE(name, R, A, B, C, expression)                         \
    ALWAYS_INLINE R##Bits name(A##Bits first, B##Bits second, C##Bits third) \
    {                                                                        \
        A a = A##_from(first);                                               \
        __attribute__((unused)) B b = B##_from(second);                      \
        __attribute__((unused)) C c = C##_from(third);                       \
        return R##_bits((R)(expression));                                    \
    }
#define X(op, type, detail, ...) DEFINE_COMPUTE(compute_##op##_##type##_##detail, __VA_ARGS__)
OPERATIONS(X)
#undef X

/* clang-format on */

/* The instruction's row, or OPERATION_COUNT where it has none, as for most of MATH. */
OperationRow operation_of(const Instruction *instruction);
