// Arithmetic and conversions that round towards zero, up and down.
#include <stdio.h>
#include <stdint.h>

__global__ void show(float a, float b, double c, int i) {
    printf("%a %a %a %a %a %a\n", __fadd_rz(a, b), __fadd_ru(a, b), __fadd_rd(-a, -b),
           __fmul_ru(a, b), __fmul_rd(a, b), __fsub_rd(a, a));
    printf("%a %a %a %a %a %a %a\n", __fdiv_rz(a, b), __fdiv_ru(a, b), __fsqrt_rd(a), __fsqrt_ru(a),
           __frcp_ru(a), __fmaf_rz(a, b, a), __fmaf_ru(a, b, a));
    printf("%a %a %a %a %a %a\n", __int2float_rz(i), __int2float_ru(i), __int2float_rd(-i),
           __uint2float_rz(-i), __double2float_rd(c), __double2float_ru(c));
    printf("%a %a %a %a %a %a %a %a\n", __dadd_ru(c, 1e-30), __dadd_rd(c, -1e-30), __dmul_rz(c, c),
           __dmul_ru(c, c), __ddiv_ru(1, c), __ddiv_rd(1, c), __dsqrt_ru(c), __dsqrt_rd(c));
    printf("%a %a %a %a %a\n", __ll2float_rz(LLONG_MAX), __ull2double_rd(~0ull),
           __ll2double_ru((1ll << 60) + 1), __fmul_rz(a * 1e30f, 1e30f),
           __fmul_ru(1e-30f * a, 1e-30f));
}

int main() {
    show<<<1, 1>>>(1.1f, 3e-8f, 0.1, 16777219);
    cudaDeviceSynchronize();
}
