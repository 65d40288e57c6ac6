/* The shifting part of Marsaglia's generator XORWOW, and how to take many of its steps at once.
 *
 * A step is linear in the 160 bits of the state. So n steps are a sum of the first 160 states,
 * chosen by the bits of x^n modulo the step's characteristic polynomial. */
#pragma once

/* A state, or a polynomial whose coefficients are its bits. */
struct __Bits160 {
    unsigned words[5];

    __both_inline__ constexpr bool bit(int index) const
    {
        return words[index / 32] >> index % 32 & 1;
    }
    __both_inline__ constexpr void operator^=(const __Bits160 &other)
    {
        words[0] ^= other.words[0], words[1] ^= other.words[1], words[2] ^= other.words[2];
        words[3] ^= other.words[3], words[4] ^= other.words[4];
    }
};

__both_inline__ void __xorwow_step(__Bits160 &state)
{
    unsigned *v = state.words, mixed = v[0] ^ v[0] >> 2;
    state = {v[1], v[2], v[3], v[4], v[4] ^ v[4] << 4 ^ mixed ^ mixed << 1};
}

constexpr __Bits160 __xorwow_square(const __Bits160 &polynomial)
{
    __Bits160 x_to_the_160 = {0x00060001, 0x08610030, 0x00062121, 0x0f3c0035, 0x00000f0e},
              result = {};
    unsigned *w = result.words;
    for (int i = 159; i >= 0; i--) {
        bool overflows = w[4] >> 31;
        result = {w[0] << 1, w[1] << 1 | w[0] >> 31, w[2] << 1 | w[1] >> 31, w[3] << 1 | w[2] >> 31,
                  w[4] << 1 | w[3] >> 31};
        if (overflows)
            result ^= x_to_the_160;
        if (polynomial.bit(i))
            result ^= polynomial;
    }
    return result;
}

/* Subsequences lie 2^67 steps apart. */
enum { __SUBSEQUENCE_POWER = 67 };

struct __Jumps {
    __Bits160 by_power[__SUBSEQUENCE_POWER + 64]; /* Entry i takes 2^i steps. */
};

constexpr __Jumps __xorwow_jumps()
{
    __Jumps jumps = {{{2}}};
    for (int i = 1; i < __SUBSEQUENCE_POWER + 64; i++)
        jumps.by_power[i] = __xorwow_square(jumps.by_power[i - 1]);
    return jumps;
}

/* Takes count * 2^power steps. */
__device_inline__ __Bits160 __xorwow_skip(__Bits160 state, unsigned long long count, int power)
{
    static constexpr __Jumps jumps = __xorwow_jumps();
    for (; count; count /= 2, power++) {
        if (count % 2 == 0)
            continue;
        __Bits160 sum = {};
#pragma unroll 1
        for (unsigned word : jumps.by_power[power].words)
#pragma unroll 8
            for (int i = 0; i < 32; i++, __xorwow_step(state))
                if (word >> i & 1)
                    sum ^= state;
        state = sum;
    }
    return state;
}
