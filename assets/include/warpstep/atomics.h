/* Each reads a value, changes it and writes it back as one step, and returns the old value. */
#pragma once

#define __ATOMIC(name, T, words) __device__ T name(T *address, T value) __mnemonic__(atom.words);
#define __INTEGER_ATOMICS(T, type)     \
    __ATOMIC(atomicAdd, T, add.type)   \
    __ATOMIC(atomicExch, T, exch.type) \
    __ATOMIC(atomicMin, T, min.type)   \
    __ATOMIC(atomicMax, T, max.type)   \
    __ATOMIC(atomicAnd, T, and.type)   \
    __ATOMIC(atomicOr, T, or.type)     \
    __ATOMIC(atomicXor, T, xor.type)   \
    __device__ T atomicCAS(T *address, T expected, T value) __mnemonic__(atom.cas.type);

__INTEGER_ATOMICS(int, s32)
__INTEGER_ATOMICS(unsigned, u32)
__INTEGER_ATOMICS(unsigned long long, u64)
__ATOMIC(atomicMin, long long, min.s64)
__ATOMIC(atomicMax, long long, max.s64)
__ATOMIC(atomicAdd, float, add.f32)
__ATOMIC(atomicAdd, double, add.f64)
__ATOMIC(atomicExch, float, exch.f32)
__ATOMIC(atomicInc, unsigned, inc.u32) /* Counts up to `value`, then starts again at 0. */
__ATOMIC(atomicDec, unsigned, dec.u32) /* Counts down to 0, then starts again at `value`. */

__device_inline__ int atomicSub(int *address, int value) { return atomicAdd(address, -value); }

__device_inline__ unsigned atomicSub(unsigned *address, unsigned value)
{
    return atomicAdd(address, -value);
}

/* Each member is added atomically, but not all of them together. */
__device_inline__ float2 atomicAdd(float2 *address, float2 value)
{
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};
}

__device_inline__ float4 atomicAdd(float4 *address, float4 value)
{
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y),
            atomicAdd(&address->z, value.z), atomicAdd(&address->w, value.w)};
}

__device__ unsigned short atomicCAS(unsigned short *address, unsigned short expected,
                                    unsigned short value)
    __unsupported__("an atomic of 16 bits is not supported");

/* Every atomic here is atomic for the whole system, which serves the narrower scopes too. */
#define atomicAdd_block atomicAdd
#define atomicAdd_system atomicAdd
#define atomicSub_block atomicSub
#define atomicSub_system atomicSub
#define atomicExch_block atomicExch
#define atomicExch_system atomicExch
#define atomicMin_block atomicMin
#define atomicMin_system atomicMin
#define atomicMax_block atomicMax
#define atomicMax_system atomicMax
#define atomicInc_block atomicInc
#define atomicInc_system atomicInc
#define atomicDec_block atomicDec
#define atomicDec_system atomicDec
#define atomicAnd_block atomicAnd
#define atomicAnd_system atomicAnd
#define atomicOr_block atomicOr
#define atomicOr_system atomicOr
#define atomicXor_block atomicXor
#define atomicXor_system atomicXor
#define atomicCAS_block atomicCAS
#define atomicCAS_system atomicCAS
