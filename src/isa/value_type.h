/* The types of the values that instructions work on, as a table of their properties.
 *
 * A register holds 32 bits for each lane. A 64-bit value takes two neighbouring registers, low
 * half first. Narrower integers are held extended to 32 bits, and only loads, stores and
 * conversions name their types. A condition is an ordinary register, true unless it is zero. */
#pragma once

#include "base/common.h"

enum { REGISTER_BYTES = 4 };

typedef enum { ENCODING_UNSIGNED, ENCODING_SIGNED, ENCODING_FLOAT } ValueEncoding;

/* X(name, spelling, bits, encoding, the type that it has in a register). Order means nothing. */
/* clang-format off */
#define VALUE_TYPES(X)               \
    X(S8,  "s8",  8,  SIGNED,   S32) \
    X(U8,  "u8",  8,  UNSIGNED, U32) \
    X(S16, "s16", 16, SIGNED,   S32) \
    X(U16, "u16", 16, UNSIGNED, U32) \
    X(S32, "s32", 32, SIGNED,   S32) \
    X(U32, "u32", 32, UNSIGNED, U32) \
    X(S64, "s64", 64, SIGNED,   S64) \
    X(U64, "u64", 64, UNSIGNED, U64) \
    X(F32, "f32", 32, FLOAT,    F32) \
    X(F64, "f64", 64, FLOAT,    F64)
/* clang-format on */

typedef enum {
    VALUE_NONE, /* Zero, so that a zeroed struct has no type. */
#define X(name, ...) VALUE_##name,
    VALUE_TYPES(X)
#undef X
} ValueType;

typedef struct ValueProperties {
    int bytes, registers;
    ValueEncoding encoding;
    ValueType widened;
} ValueProperties;

extern const ValueProperties value_properties[];

static inline int value_bytes(ValueType type)
{
    return value_properties[type].bytes;
}

static inline int value_registers(ValueType type)
{
    return value_properties[type].registers;
}

/* What a register that holds `type` has: s32 for s8. */
static inline ValueType value_widened(ValueType type)
{
    return value_properties[type].widened;
}

static inline bool value_is_float(ValueType type)
{
    return value_properties[type].encoding == ENCODING_FLOAT;
}

static inline bool value_is_signed(ValueType type)
{
    return value_properties[type].encoding == ENCODING_SIGNED;
}
