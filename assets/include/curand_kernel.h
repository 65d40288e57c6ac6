/* cuRAND in kernels, for its default generator. The numbers are those of NVIDIA's library. */
#pragma once
#include <warpstep/xorwow.h>

enum __SpareKind { __NO_SPARE, __NORMAL, __LOG_NORMAL };

struct curandStateXORWOW {
    unsigned d; /* A counter, which is added to each number. */
    __Bits160 v;
    /* Normal numbers come in pairs, and the second waits here. */
    __SpareKind float_kind, double_kind;
    float spare_float;
    double spare_double;
};
typedef curandStateXORWOW curandStateXORWOW_t, curandState_t, curandState;

enum : unsigned { __XORWOW_INCREMENT = 362437 };

__device_inline__ void skipahead(unsigned long long count, curandState *state)
{
    state->v = __xorwow_skip(state->v, count, 0);
    state->d += __XORWOW_INCREMENT * (unsigned)count;
}

__device_inline__ void skipahead_sequence(unsigned long long count, curandState *state)
{
    state->v = __xorwow_skip(state->v, count, __SUBSEQUENCE_POWER);
}

__device_inline__ void curand_init(unsigned long long seed, unsigned long long subsequence,
                                   unsigned long long offset, curandState *state)
{
    unsigned low = ((unsigned)seed ^ 0xaad26b49) * 1099087573u;
    unsigned high = ((unsigned)(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
    curandState made = {
        6615241 + low + high,
        {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
    skipahead_sequence(subsequence, &made);
    skipahead(offset, &made);
    *state = made;
}

__device_inline__ unsigned curand(curandState *state)
{
    __xorwow_step(state->v);
    state->d += __XORWOW_INCREMENT;
    return state->v.words[4] + state->d;
}

/* Above 0, and at most 1. */
__device_inline__ float curand_uniform(curandState *state)
{
    return curand(state) * 0x1p-32f + 0x1p-33f;
}

__device_inline__ double curand_uniform_double(curandState *state)
{
    unsigned long long low = curand(state), high = curand(state);
    return (low ^ high << 21) * 0x1p-53 + 0x1p-54;
}

/* Box and Muller's method. */
__device_inline__ float2 curand_normal2(curandState *state)
{
    float radius = sqrtf(-2 * logf(curand_uniform(state)));
    float angle = curand_uniform(state) * 6.2831855f;
    return {radius * __sinf(angle), radius * __cosf(angle)};
}

__device_inline__ double2 curand_normal2_double(curandState *state)
{
    double radius = sqrt(-2 * log(curand_uniform_double(state)));
    double half_turns = curand_uniform_double(state) * 2;
    return {radius * sinpi(half_turns), radius * cospi(half_turns)};
}

/* Gives the spare number if it is of this kind; else draws a pair, and keeps its second. */
template <class T, class Draw>
__device_inline__ T __one_of_pair(__SpareKind kind, __SpareKind &held, T &spare, Draw draw)
{
    held = held == kind ? __NO_SPARE : kind;
    if (held == __NO_SPARE)
        return spare;
    auto pair = draw();
    spare = pair.y;
    return pair.x;
}

__device_inline__ float curand_normal(curandState *state)
{
    return __one_of_pair(__NORMAL, state->float_kind, state->spare_float,
                         [=] { return curand_normal2(state); });
}

__device_inline__ double curand_normal_double(curandState *state)
{
    return __one_of_pair(__NORMAL, state->double_kind, state->spare_double,
                         [=] { return curand_normal2_double(state); });
}

__device_inline__ float curand_log_normal(curandState *state, float mean, float deviation)
{
    return __one_of_pair(__LOG_NORMAL, state->float_kind, state->spare_float, [=] {
        float2 pair = curand_normal2(state);
        return make_float2(expf(mean + deviation * pair.x), expf(mean + deviation * pair.y));
    });
}

__device_inline__ double curand_log_normal_double(curandState *state, double mean, double deviation)
{
    return __one_of_pair(__LOG_NORMAL, state->double_kind, state->spare_double, [=] {
        double2 pair = curand_normal2_double(state);
        return make_double2(exp(mean + deviation * pair.x), exp(mean + deviation * pair.y));
    });
}
