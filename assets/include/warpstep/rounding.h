/* Arithmetic that rounds towards zero, up or down. Each function finds the nearest result, and on
 * which side of it the exact one lies; so here it takes many instructions, where a GPU takes one.
 */
#pragma once

/* `direction` is 1 for up, -1 for down, and 0 for towards zero. Only the sign of `error` counts. */
template <class T> __device__ T __directed(T nearest, double error, int direction)
{
    if (!direction)
        direction = signbit(nearest) ? 1 : -1;
    return error * direction > 0 ? nextafter(nearest, (T)(direction * INFINITY)) : nearest;
}

/* Knuth's two-sum recovers what an addition lost. */
template <class T> __device__ T __directed_sum(double a, double b, int direction)
{
    double sum = __dadd_rn(a, b), part = sum - a, lost = (a - (sum - part)) + (b - part);
    if (sum == 0 && direction < 0)
        return signbit(a) || signbit(b) ? -0.0 : 0.0;
    if (isinf(sum))
        return __directed((T)sum, isinf(a) || isinf(b) ? 0 : -sum, direction);
    return __directed((T)sum, (sum - (T)sum) + lost, direction);
}

/* A double holds a product of floats exactly, and enough of a quotient or a root. */
__device_inline__ float __directed_float(double wide, int direction)
{
    return __directed((float)wide, wide - (float)wide, direction);
}

template <class T, class Integer> __device__ T __directed_integer(Integer x, int direction)
{
    return __directed_sum<T>(x - (unsigned)x, (unsigned)x, direction);
}

/* These work out the error near 1, where it cannot underflow. */
__device__ double __directed_product(double a, double b, int direction)
{
    int i, j;
    double x = frexp(a, &i), y = frexp(b, &j), product = __dmul_rn(a, b);
    return __directed(product, fma(x, y, -ldexp(product, -i - j)), direction);
}

__device__ double __directed_quotient(double a, double b, int direction)
{
    int i, j;
    double x = frexp(a, &i), y = frexp(b, &j);
    return __directed(a / b, fma(-ldexp(a / b, j - i), y, x) * y, direction);
}

__device__ double __directed_root(double a, int direction)
{
    int i;
    double root = frexp(sqrt(a), &i);
    return __directed(sqrt(a), fma(-root, root, ldexp(a, -2 * i)), direction);
}

#define __DIRECTED(name, Result, parameters, function, ...)                     \
    __device__ Result name##_rz parameters { return function(__VA_ARGS__, 0); } \
    __device__ Result name##_ru parameters { return function(__VA_ARGS__, 1); } \
    __device__ Result name##_rd parameters { return function(__VA_ARGS__, -1); }

__DIRECTED(__fadd, float, (float a, float b), __directed_sum<float>, a, b)
__DIRECTED(__fsub, float, (float a, float b), __directed_sum<float>, a, -b)
__DIRECTED(__fmaf, float, (float a, float b, float c), __directed_sum<float>, (double)a *b, c)
__DIRECTED(__fmul, float, (float a, float b), __directed_float, (double)a *b)
__DIRECTED(__fdiv, float, (float a, float b), __directed_float, (double)a / b)
__DIRECTED(__frcp, float, (float a), __directed_float, 1.0 / a)
__DIRECTED(__fsqrt, float, (float a), __directed_float, sqrt((double)a))
__DIRECTED(__double2float, float, (double a), __directed_float, a)
__DIRECTED(__int2float, float, (int a), __directed_float, a)
__DIRECTED(__uint2float, float, (unsigned a), __directed_float, a)
__DIRECTED(__ll2float, float, (long long a), __directed_integer<float>, a)
__DIRECTED(__ull2float, float, (unsigned long long a), __directed_integer<float>, a)
__DIRECTED(__ll2double, double, (long long a), __directed_integer<double>, a)
__DIRECTED(__ull2double, double, (unsigned long long a), __directed_integer<double>, a)
__DIRECTED(__dadd, double, (double a, double b), __directed_sum<double>, a, b)
__DIRECTED(__dsub, double, (double a, double b), __directed_sum<double>, a, -b)
__DIRECTED(__dmul, double, (double a, double b), __directed_product, a, b)
__DIRECTED(__ddiv, double, (double a, double b), __directed_quotient, a, b)
__DIRECTED(__drcp, double, (double a), __directed_quotient, 1, a)
__DIRECTED(__dsqrt, double, (double a), __directed_root, a)
