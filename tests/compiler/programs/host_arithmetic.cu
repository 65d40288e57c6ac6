// Where C++ leaves the result open, the host gives that of x86-64, and the GPU its own.
#include "check.h"
#include <limits.h>
#include <math.h>
#include <string.h>

// With a plain `int`, the optimiser folds all of it. With a `volatile int`, nothing.
template <class One> void on_host()
{
    One one = 1;
    float negative = -1.5f * one, zero = one - 1;
    double large = 3e9 * one, huge = 1e30 * one;
    CHECK((unsigned char)negative == 255 && (unsigned)negative == UINT_MAX);
    CHECK((unsigned long)negative == ULONG_MAX && (unsigned long)huge == 0);
    CHECK((int)large == INT_MIN && (unsigned)large == 3000000000u && (short)large == 0);
    CHECK((unsigned short)(large + 1) == 0 && (unsigned)(2 * large) == 1705032704);
    CHECK((long)huge == LONG_MIN && (int)(zero / zero) == INT_MIN);
    CHECK((unsigned long)(1e19 * one) == 10000000000000000000ul);
    long shifted[] = {1 << (32 + one), 8u >> (32 + one), -8 >> (32 + one), 1L << (64 + one)};
    CHECK(shifted[0] == 2 && shifted[1] == 4 && shifted[2] == -4 && shifted[3] == 2);
    int pattern = 0xffc00000 * one;
    float negative_nan;
    memcpy(&negative_nan, &pattern, sizeof pattern);
    CHECK(signbit(negative_nan + one));
}

__global__ void on_device(int one)
{
    CHECK((unsigned)(-1.5f * one) == 0 && (int)(3e9 * one) == INT_MAX && 1 << (32 + one) == 0);
}

int main()
{
    on_host<int>();
    on_host<volatile int>();
    // g++ works these out itself, and saturates.
    CHECK((int)3e9 == INT_MAX && (unsigned)-1.5 == 0 && (unsigned char)300.0 == 255);
    on_device<<<1, 1>>>(1);
    cudaDeviceSynchronize();
    printf("done\n");
}
