/* The rows of operations.h that the host replaces, since an x86-64 processor gives another result
 * than a GPU. C++ leaves all these cases open, but programs meet them. */
#pragma once

#include "isa/operations.h"

/* A number that does not fit, or a NaN, becomes the lowest integer. Nothing saturates. */
ALWAYS_INLINE S32 truncated_to_32(F64 a)
{
    return a > -0x1p31 && a < 0x1p31 ? (S32)a : INT32_MIN;
}

ALWAYS_INLINE S64 truncated_to_64(F64 a)
{
    return a > -0x1p63 && a < 0x1p63 ? (S64)a : INT64_MIN;
}

/* The processor converts only to signed integers, so gcc takes the top bit off first. */
ALWAYS_INLINE U64 truncated_to_unsigned_64(F64 a)
{
    return a >= 0x1p63 ? (U64)truncated_to_64(a - 0x1p63) ^ (U64)INT64_MIN
                       : (U64)truncated_to_64(a);
}

/* clang-format off */

/* A shift looks only at the low bits of its count. */
#define HOST_SHIFTS(X, U, S, width)                              \
    X(SHIFT_LEFT,  U, ANY, U, U, U32, U, a << (b % (width)))     \
    X(SHIFT_RIGHT, U, ANY, U, U, U32, U, a >> (b % (width)))     \
    X(SHIFT_RIGHT, S, ANY, S, S, U32, S, a >> (b % (width)))

#define HOST_CONVERSIONS(X, F)                                   \
    X(CONVERT, S32, F, S32, F, F, F, truncated_to_32(a))         \
    X(CONVERT, U32, F, U32, F, F, F, truncated_to_64(a))         \
    X(CONVERT, S64, F, S64, F, F, F, truncated_to_64(a))         \
    X(CONVERT, U64, F, U64, F, F, F, truncated_to_unsigned_64(a))

/* A NaN keeps its sign in single precision too, so 0.0f / 0.0f prints as -nan. */
#define HOST_OPERATIONS(X)                                       \
    HOST_SHIFTS(X, U32, S32, 32)                                 \
    HOST_SHIFTS(X, U64, S64, 64)                                 \
    HOST_CONVERSIONS(X, F32)                                     \
    HOST_CONVERSIONS(X, F64)                                     \
    X(ADD,      F32, ANY, F32, F32, F32, F32, a + b)             \
    X(SUBTRACT, F32, ANY, F32, F32, F32, F32, a - b)             \
    X(MULTIPLY, F32, ANY, F32, F32, F32, F32, a * b)             \
    X(DIVIDE,   F32, ANY, F32, F32, F32, F32, a / b)

/* They are numbered on from the GPU's rows, so that one switch can tell them all. */
enum {
    BEFORE_HOST_OPERATIONS = OPERATION_COUNT,
#define X(op, type, detail, ...) HOST_OPERATION_##op##_##type##_##detail,
    HOST_OPERATIONS(X)
#undef X
    HOST_OPERATION_END
};

#define X(op, type, detail, ...) DEFINE_COMPUTE(host_compute_##op##_##type##_##detail, __VA_ARGS__)
HOST_OPERATIONS(X)
#undef X

/* clang-format on */

/* Like operation_of(), but gives the host's own row where it has one. */
int host_operation_of(const Instruction *instruction);
