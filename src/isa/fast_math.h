/* __expf, __sinf and the other fast functions, which give up accuracy in the ways that a GPU does.
 *
 * The special function unit (SFU) knows only 2^x, log2, sine, cosine and 1/x. nvcc builds the rest
 * from those with float multiplications, and most of the error comes from these: __powf(x, y) is
 * 2^(y * log2(x)), so the rounding of the exponent is multiplied up in the result. */
#pragma once

float fast_exp(float x);
float fast_exp10(float x);
float fast_log(float x);
float fast_log2(float x);
float fast_log10(float x);
float fast_pow(float x, float y);
float fast_sin(float x);
float fast_cos(float x);
float fast_tan(float x);
float fast_divide(float a, float b);
