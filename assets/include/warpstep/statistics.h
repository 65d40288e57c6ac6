/* CUDA's inverses of the error function and the normal distribution. */
#pragma once

/* Newton's method on the logarithm, which is concave, so the steps approach from one side. */
__both__ double erfcinv(double y)
{
    if (!(y > 0 && y < 2))
        return y == 0 ? INFINITY : y == 2 ? -INFINITY : NAN;
    double tail = y > 1 ? 2 - y : y, x = sqrt(-log(tail));
    for (int i = 0; i < 8; i++)
        x += log(erfc(x) / tail) * erfc(x) / (M_2_SQRTPI * exp(-x * x));
    return y > 1 ? -x : x;
}

/* 1 - y loses the low bits of a small y; one more step brings them back. */
__both__ double erfinv(double y)
{
    double x = copysign(erfcinv(1 - fabs(y)), y);
    return fabs(y) < 0.5 ? x - (erf(x) - y) / (M_2_SQRTPI * exp(-x * x)) : x;
}

__both__ double normcdfinv(double p) { return 0 - M_SQRT2 * erfcinv(2 * p); }
__both__ float erfcinvf(float y) { return erfcinv(y); }
__both__ float erfinvf(float y) { return erfinv(y); }
__both__ float normcdfinvf(float p) { return normcdfinv(p); }
