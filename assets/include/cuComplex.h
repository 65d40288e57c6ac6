/* Complex numbers, whose real part is x and whose imaginary part is y. */
#pragma once

/* `f` marks the names for floats. */
#define __COMPLEX(C, T, f)                                                               \
    __both_inline__ C make_##C(T real, T imaginary) { return {real, imaginary}; }        \
    __both_inline__ T cuCreal##f(C a) { return a.x; }                                    \
    __both_inline__ T cuCimag##f(C a) { return a.y; }                                    \
    __both_inline__ T cuCabs##f(C a) { return hypot(a.x, a.y); }                         \
    __both_inline__ C cuConj##f(C a) { return {a.x, -a.y}; }                             \
    __both_inline__ C cuCadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; }             \
    __both_inline__ C cuCsub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; }             \
    __both_inline__ C cuCmul##f(C a, C b)                                                \
    {                                                                                    \
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                           \
    }                                                                                    \
    __both_inline__ C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); } \
    __both_inline__ C cuCdiv##f(C a, C b)                                                \
    {                                                                                    \
        T scale = 1 / (fabs(b.x) + fabs(b.y)); /* Keeps the squares from overflowing. */ \
        C divisor = {b.x * scale, b.y * scale};                                          \
        C product = cuCmul##f({a.x * scale, a.y * scale}, cuConj##f(divisor));           \
        T square = divisor.x * divisor.x + divisor.y * divisor.y;                        \
        return {product.x / square, product.y / square};                                 \
    }

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;
__COMPLEX(cuFloatComplex, float, f)
__COMPLEX(cuDoubleComplex, double, )

__both_inline__ cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
__both_inline__ cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return {a.x, a.y}; }
__both_inline__ cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a)
{
    return {(float)a.x, (float)a.y};
}
