/* Each reads a value, changes it and writes it back as one step, and returns the old value. */
#pragma once

#define __ATOMIC(name, T, words) __device__ T name(T *address, T value) __mnemonic__(words);
#define __INTEGER_ATOMICS(suffix, atom, T, type)    \
    __ATOMIC(atomicAdd##suffix, T, atom.add.type)   \
    __ATOMIC(atomicExch##suffix, T, atom.exch.type) \
    __ATOMIC(atomicMin##suffix, T, atom.min.type)   \
    __ATOMIC(atomicMax##suffix, T, atom.max.type)   \
    __ATOMIC(atomicAnd##suffix, T, atom.and.type)   \
    __ATOMIC(atomicOr##suffix, T, atom.or.type)     \
    __ATOMIC(atomicXor##suffix, T, atom.xor.type)   \
    __device__ T atomicCAS##suffix(T *address, T expected, T value) __mnemonic__(atom.cas.type);

#define __SUBTRACTION(suffix, T)                               \
    __device_inline__ T atomicSub##suffix(T *address, T value) \
    {                                                          \
        return atomicAdd##suffix(address, -value);             \
    }

/* atomicInc counts up to `value`, then starts again at 0. atomicDec counts down to 0, then starts
 * again at `value`. */
#define __ATOMICS(suffix, atom)                              \
    __INTEGER_ATOMICS(suffix, atom, int, s32)                \
    __INTEGER_ATOMICS(suffix, atom, unsigned, u32)           \
    __INTEGER_ATOMICS(suffix, atom, unsigned long long, u64) \
    __ATOMIC(atomicMin##suffix, long long, atom.min.s64)     \
    __ATOMIC(atomicMax##suffix, long long, atom.max.s64)     \
    __ATOMIC(atomicAdd##suffix, float, atom.add.f32)         \
    __ATOMIC(atomicAdd##suffix, double, atom.add.f64)        \
    __ATOMIC(atomicExch##suffix, float, atom.exch.f32)       \
    __ATOMIC(atomicInc##suffix, unsigned, atom.inc.u32)      \
    __ATOMIC(atomicDec##suffix, unsigned, atom.dec.u32)      \
    __SUBTRACTION(suffix, int)                               \
    __SUBTRACTION(suffix, unsigned)

/* Atomic among the threads of one GPU, of one block, and of the whole computer. */
__ATOMICS(, atom)
__ATOMICS(_block, atom.block)
__ATOMICS(_system, atom.system)

/* Each member is added atomically, but not all of them together. */
#define __VECTOR_ATOMICS(add)                                                                    \
    __device_inline__ float2 add(float2 *address, float2 value)                                  \
    {                                                                                            \
        return {add(&address->x, value.x), add(&address->y, value.y)};                           \
    }                                                                                            \
    __device_inline__ float4 add(float4 *address, float4 value)                                  \
    {                                                                                            \
        return {add(&address->x, value.x), add(&address->y, value.y), add(&address->z, value.z), \
                add(&address->w, value.w)};                                                      \
    }

__VECTOR_ATOMICS(atomicAdd)
__VECTOR_ATOMICS(atomicAdd_block)
__VECTOR_ATOMICS(atomicAdd_system)

__device__ unsigned short atomicCAS(unsigned short *address, unsigned short expected,
                                    unsigned short value)
    __unsupported__("an atomic of 16 bits is not supported");
