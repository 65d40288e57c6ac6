/* Integer types and constants. A constant is kept as the bits that a register would hold, so that
 * equal constants are equal operands. */
#include "compiler/ir/operands.h"

ValueType integer_type(int bytes, bool is_signed)
{
    switch (bytes) {
    case 1: return is_signed ? VALUE_S8 : VALUE_U8;
    case 2: return is_signed ? VALUE_S16 : VALUE_U16;
    case 4: return is_signed ? VALUE_S32 : VALUE_U32;
    default: return is_signed ? VALUE_S64 : VALUE_U64;
    }
}

ValueType unsigned_type(ValueType type)
{
    return integer_type(value_bytes(type), false);
}

int64_t signed_value(ValueType type, uint64_t bits)
{
    return type_bits(type) == 64 ? (int64_t)bits : (int32_t)bits;
}

int exact_log2(uint64_t value)
{
    return value && !(value & (value - 1)) ? __builtin_ctzll(value) : NONE;
}
