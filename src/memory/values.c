/* The read-modify-write operations, as "Atomic Functions" in the CUDA C++ Programming Guide
 * defines them. */
#include "memory/values.h"

static uint64_t atomic_sum(ValueType type, uint64_t old, uint64_t b)
{
    return type == VALUE_F32   ? compute_ADD_F32_ANY(old, b, 0)
           : type == VALUE_F64 ? compute_ADD_F64_ANY(old, b, 0)
                               : old + b;
}

static bool is_less(ValueType type, uint64_t a, uint64_t b)
{
    switch (type) {
    case VALUE_S32: return S32_from(a) < S32_from(b);
    case VALUE_S64: return S64_from(a) < S64_from(b);
    case VALUE_F32: return F32_from(a) < F32_from(b);
    case VALUE_F64: return F64_from(a) < F64_from(b);
    default: return a < b;
    }
}

uint64_t atomic_apply(const Instruction *instruction, uint64_t old, uint64_t b, uint64_t c)
{
    switch (instruction->atomic) {
    case ATOMIC_ADD: return atomic_sum(instruction->type, old, b);
    case ATOMIC_EXCHANGE: return b;
    case ATOMIC_MINIMUM: return is_less(instruction->type, b, old) ? b : old;
    case ATOMIC_MAXIMUM: return is_less(instruction->type, old, b) ? b : old;
    case ATOMIC_AND: return old & b;
    case ATOMIC_OR: return old | b;
    case ATOMIC_XOR: return old ^ b;
    case ATOMIC_INCREMENT: return old >= b ? 0 : old + 1;
    case ATOMIC_DECREMENT: return old == 0 || old > b ? b : old - 1;
    case ATOMIC_COMPARE_SWAP: return old == b ? c : old;
    }
    return old;
}
