/* Host and device share these. Each function has three names or forms: sqrtf and sqrt for a float,
 * and sqrt for a double, which integers are converted to. */
#pragma once

#include <stdlib.h>

#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define INFINITY 1e999f
#define HUGE_VALF INFINITY
#define HUGE_VAL 1e999
#define NAN (0 * INFINITY)
#define MAXFLOAT 0x1.fffffep127f

#define __MATH_1(name, words)                              \
    __both__ float name##f(float) __mnemonic__(words.f32); \
    __both__ float name(float) __mnemonic__(words.f32);    \
    __both__ double name(double) __mnemonic__(words.f64);  \
    template <class T> __both_inline__ double name(T x) { return name((double)x); }

#define __MATH_2(name, words)                                         \
    __both__ float name##f(float, float) __mnemonic__(words.f32);     \
    __both__ float name(float, float) __mnemonic__(words.f32);        \
    __both__ double name(double, double) __mnemonic__(words.f64);     \
    template <class A, class B> __both_inline__ double name(A a, B b) \
    {                                                                 \
        return name((double)a, (double)b);                            \
    }

__MATH_1(sqrt, math.sqrt)
__MATH_1(rsqrt, math.rsqrt)
__MATH_1(cbrt, math.cbrt)
__MATH_1(exp, math.exp)
__MATH_1(exp2, math.exp2)
__MATH_1(exp10, math.exp10)
__MATH_1(expm1, math.expm1)
__MATH_1(log, math.log)
__MATH_1(log2, math.log2)
__MATH_1(log10, math.log10)
__MATH_1(log1p, math.log1p)
__MATH_1(logb, math.logb)
__MATH_1(sin, math.sin)
__MATH_1(cos, math.cos)
__MATH_1(tan, math.tan)
__MATH_1(sinpi, math.sinpi)
__MATH_1(cospi, math.cospi)
__MATH_1(asin, math.asin)
__MATH_1(acos, math.acos)
__MATH_1(atan, math.atan)
__MATH_1(sinh, math.sinh)
__MATH_1(cosh, math.cosh)
__MATH_1(tanh, math.tanh)
__MATH_1(asinh, math.asinh)
__MATH_1(acosh, math.acosh)
__MATH_1(atanh, math.atanh)
__MATH_1(erf, math.erf)
__MATH_1(erfc, math.erfc)
__MATH_1(tgamma, math.tgamma)
__MATH_1(lgamma, math.lgamma)
__MATH_1(floor, math.floor)
__MATH_1(ceil, math.ceil)
__MATH_1(trunc, math.trunc)
__MATH_1(rint, math.rint)
__MATH_1(round, math.round)
__MATH_1(nearbyint, math.rint)
__MATH_1(fabs, abs)
__MATH_2(pow, math.pow)
__MATH_2(atan2, math.atan2)
__MATH_2(hypot, math.hypot)
__MATH_2(fmod, math.fmod)
__MATH_2(remainder, math.remainder)
__MATH_2(copysign, math.copysign)
__MATH_2(nextafter, math.nextafter)
__MATH_2(fmin, min)
__MATH_2(fmax, max)
__MATH_2(__scale, math.ldexp)

__both__ float fmaf(float a, float b, float c) __instruction__("mad.f32");
__both__ float fma(float a, float b, float c) __instruction__("mad.f32");
__both__ double fma(double a, double b, double c) __instruction__("mad.f64");

template <class A, class B, class C> __both_inline__ double fma(A a, B b, C c)
{
    return fma((double)a, (double)b, (double)c);
}

template <class T> __both_inline__ bool isnan(T x) { return x != x; }
template <class T> __both_inline__ bool isinf(T x) { return fabs(x) == INFINITY; }
template <class T> __both_inline__ bool isfinite(T x) { return fabs(x) < INFINITY; }
template <class T> __both_inline__ bool signbit(T x) { return copysign((T)1, x) < 0; }
#define isnanf isnan
#define isinff isinf
__both_inline__ float nanf(const char *tag) { return NAN; }
__both_inline__ double nan(const char *tag) { return NAN; }

/* Those that are made of the ones above; `f` is the suffix of their names for floats. */
#define __DERIVED_MATH(T, f)                                                             \
    __both_inline__ long lround##f(T x) { return round(x); }                             \
    __both_inline__ long long llround##f(T x) { return round(x); }                       \
    __both_inline__ long lrint##f(T x) { return rint(x); }                               \
    __both_inline__ long long llrint##f(T x) { return rint(x); }                         \
    __both_inline__ int ilogb##f(T x) { return logb(x); }                                \
    __both_inline__ T ldexp##f(T x, int exponent) { return __scale(x, (T)exponent); }    \
    __both_inline__ T scalbn##f(T x, int exponent) { return __scale(x, (T)exponent); }   \
    __both_inline__ T fdim##f(T a, T b) { return a <= b ? 0 : a - b; }                   \
    __both_inline__ T rcbrt##f(T x) { return 1 / cbrt(x); }                              \
    __both_inline__ T rhypot##f(T a, T b) { return 1 / hypot(a, b); }                    \
    __both_inline__ T norm3d##f(T a, T b, T c) { return hypot(hypot(a, b), c); }         \
    __both_inline__ T rnorm3d##f(T a, T b, T c) { return 1 / hypot(hypot(a, b), c); }    \
    __both__ T norm4d##f(T a, T b, T c, T d) { return hypot(hypot(a, b), hypot(c, d)); } \
    __both__ T rnorm4d##f(T a, T b, T c, T d) { return 1 / norm4d##f(a, b, c, d); }      \
    __both__ T remquo##f(T a, T b, int *quotient)                                        \
    {                                                                                    \
        *quotient = rint((fmod((double)a, 8.0 * b) - remainder(a, b)) / b);              \
        return remainder(a, b);                                                          \
    }                                                                                    \
    __both_inline__ T normcdf##f(T x) { return erfc(x * (T)-M_SQRT1_2) / 2; }            \
    __both_inline__ void sincos##f(T x, T *s, T *c)                                      \
    {                                                                                    \
        *s = sin(x);                                                                     \
        *c = cos(x);                                                                     \
    }                                                                                    \
    __both_inline__ void sincospi##f(T x, T *s, T *c)                                    \
    {                                                                                    \
        *s = sinpi(x);                                                                   \
        *c = cospi(x);                                                                   \
    }                                                                                    \
    __both__ T modf##f(T x, T *whole)                                                    \
    {                                                                                    \
        *whole = trunc(x);                                                               \
        return copysign(isinf(x) ? (T)0 : x - *whole, x);                                \
    }                                                                                    \
    __both__ T frexp##f(T x, int *exponent)                                              \
    {                                                                                    \
        *exponent = x != 0 && isfinite(x) ? logb(x) + 1 : 0;                             \
        return ldexp##f(x, -*exponent);                                                  \
    }

__DERIVED_MATH(float, f)
__DERIVED_MATH(double, )
__both_inline__ void sincos(float x, float *s, float *c) { sincosf(x, s, c); }
__both_inline__ float modf(float x, float *whole) { return modff(x, whole); }

/* Templates, so that an integer argument still means the form for doubles. */
template <class T> struct __only_float;
template <> struct __only_float<float> {
    typedef float type;
};
#define __FLOAT_FORM template <class T> __both_inline__ typename __only_float<T>::type
__FLOAT_FORM ldexp(T x, int exponent) { return ldexpf(x, exponent); }
__FLOAT_FORM frexp(T x, int *exponent) { return frexpf(x, exponent); }
__FLOAT_FORM fdim(T a, T b) { return fdimf(a, b); }

enum { FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL, FP_NORMAL };

template <class T> __both__ int fpclassify(T x)
{
    double least = sizeof(T) == sizeof(float) ? 0x1p-126 : 0x1p-1022;
    if (!isfinite(x))
        return isnan(x) ? FP_NAN : FP_INFINITE;
    return x == 0 ? FP_ZERO : fabs(x) < least ? FP_SUBNORMAL : FP_NORMAL;
}

template <class T> __both_inline__ bool isnormal(T x) { return fpclassify(x) == FP_NORMAL; }
