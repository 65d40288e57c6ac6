/* The sequences are those that nvcc 13 emits for an H100. The SFU itself interpolates in tables
 * that are not published, so here it is the exact function of the fixed-point number that the SFU
 * sees, plus the mean error that assets/hardware/README.md records. */
#include "isa/fast_math.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* The SFU keeps 23 bits of its argument's fraction. */
#define SFU_STEPS 0x1p23
#define EXP2_MEAN_ERROR (0.39 * 0x1p-23)
#define LOG2_MEAN_ERROR 0x1p-24

static float round_towards_zero(double value)
{
    float nearest = (float)value;
    return fabsf(nearest) > fabs(value) ? nextafterf(nearest, 0) : nearest;
}

static float sfu_exp2(float x)
{
    if (!(fabsf(x) < 2 * FLT_MAX_EXP))
        return exp2f(x);
    double whole = floorf(x), fraction = floor((x - whole) * SFU_STEPS) / SFU_STEPS;
    float result = (float)ldexp(exp2(fraction) + EXP2_MEAN_ERROR, (int)whole);
    return result < FLT_MIN ? 0 : result;
}

/* The SFU gives no subnormal results, so those are made by squaring. */
static float fast_exp2(float x)
{
    if (!(x < FLT_MIN_EXP - 1))
        return sfu_exp2(x);
    float root = sfu_exp2(x / 2);
    return root * root;
}

/* The error is absolute, so near 1, where the result is tiny, few of its digits are right. */
float fast_log2(float x)
{
    int exponent;
    bool is_power_of_two = frexpf(x, &exponent) == 0.5F;
    double result = log2((double)x) + (is_power_of_two ? 0 : LOG2_MEAN_ERROR);
    return fabs(result) < 1 ? (float)result : round_towards_zero(result);
}

/* The angle becomes a float number of turns, so a large one loses its fraction. The SFU then cuts
 * that to a quadrant and a fixed-point place within it, so a tiny one becomes 0. */
static float sfu_sine(float magnitude, int quadrants_ahead)
{
    if (!isfinite(magnitude))
        return NAN;
    /* nvcc's 1 / 2π, which is rounded down. */
    double turns = round_towards_zero((double)magnitude * 0x1.45f306p-3);
    uint32_t steps = (uint32_t)((turns - floor(turns)) * 4 * SFU_STEPS);
    uint32_t quadrant = steps / (uint32_t)SFU_STEPS + (uint32_t)quadrants_ahead;
    uint32_t place = (quadrant & 1 ? ~steps : steps) % (uint32_t)SFU_STEPS;
    float sine = (float)sin(place / SFU_STEPS * M_PI_2);
    return quadrant & 2 ? -sine : sine;
}

float fast_sin(float x)
{
    return signbit(x) ? -sfu_sine(-x, 0) : sfu_sine(x, 0);
}

float fast_cos(float x)
{
    return sfu_sine(fabsf(x), 1);
}

/* a * (1 / b). Beyond 2^126 the reciprocal would be subnormal, and the quotient comes out as 0. */
float fast_divide(float a, float b)
{
    float scale = fabsf(b) < FLT_MIN ? 0x1p24F : 1, reciprocal = 1 / (b * scale);
    return (fabsf(reciprocal) < FLT_MIN ? copysignf(0, b) : reciprocal) * (a * scale);
}

float fast_exp(float x)
{
    return fast_exp2(x * (float)M_LOG2E);
}

float fast_exp10(float x)
{
    return fast_exp2(x * (float)(M_LN10 / M_LN2));
}

float fast_log(float x)
{
    return fast_log2(x) * (float)M_LN2;
}

float fast_log10(float x)
{
    return fast_log2(x) * (float)(M_LN2 / M_LN10);
}

/* Not a number for any negative x, even where powf() has a result. */
float fast_pow(float x, float y)
{
    return fast_exp2(fast_log2(x) * y);
}

float fast_tan(float x)
{
    return fast_divide(fast_sin(x), fast_cos(x));
}
