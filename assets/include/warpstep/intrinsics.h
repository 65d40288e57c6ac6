/* Device functions that stand for one or a few instructions, and CUDA's additions to math.h. */
#pragma once

#define __MIN_MAX(T, type)                           \
    __both__ T min(T a, T b) __mnemonic__(min.type); \
    __both__ T max(T a, T b) __mnemonic__(max.type);
#define __MIXED_MIN_MAX(T, Other, type)                          \
    __MIN_MAX(T, type)                                           \
    __both_inline__ T min(T a, Other b) { return min(a, (T)b); } \
    __both_inline__ T min(Other a, T b) { return min((T)a, b); } \
    __both_inline__ T max(T a, Other b) { return max(a, (T)b); } \
    __both_inline__ T max(Other a, T b) { return max((T)a, b); }

__MIN_MAX(int, s32)
__MIN_MAX(long, s64)
__MIN_MAX(long long, s64)
__MIN_MAX(float, f32)
__MIXED_MIN_MAX(unsigned, int, u32)
__MIXED_MIN_MAX(unsigned long, long, u64)
__MIXED_MIN_MAX(unsigned long long, long long, u64)
__MIXED_MIN_MAX(double, float, f64)
__both__ unsigned umin(unsigned a, unsigned b) __instruction__("min.u32");
__both__ unsigned umax(unsigned a, unsigned b) __instruction__("max.u32");
__both__ long long llmin(long long a, long long b) __instruction__("min.s64");
__both__ long long llmax(long long a, long long b) __instruction__("max.s64");
__both__ unsigned long long ullmin(unsigned long long a, unsigned long long b)
    __instruction__("min.u64");
__both__ unsigned long long ullmax(unsigned long long a, unsigned long long b)
    __instruction__("max.u64");

/* The same bits, seen as another type. */
__device__ int __float_as_int(float x) __instruction__("mov.u32");
__device__ unsigned __float_as_uint(float x) __instruction__("mov.u32");
__device__ float __int_as_float(int x) __instruction__("mov.u32");
__device__ float __uint_as_float(unsigned x) __instruction__("mov.u32");
__device__ long long __double_as_longlong(double x) __instruction__("mov.u64");
__device__ double __longlong_as_double(long long x) __instruction__("mov.u64");
__device_inline__ int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__device_inline__ int __double2loint(double x) { return __double_as_longlong(x); }

__device_inline__ double __hiloint2double(int high, int low)
{
    return __longlong_as_double((long long)high << 32 | (unsigned)low);
}

/* Conversions that round to the nearest, towards zero, up and down. */
#define __TO_INTEGER(name, To, From)                           \
    __device_inline__ To name##_rn(From x) { return rint(x); } \
    __device_inline__ To name##_rz(From x) { return x; }       \
    __device_inline__ To name##_ru(From x) { return ceil(x); } \
    __device_inline__ To name##_rd(From x) { return floor(x); }

__TO_INTEGER(__float2int, int, float)
__TO_INTEGER(__float2uint, unsigned, float)
__TO_INTEGER(__float2ll, long long, float)
__TO_INTEGER(__float2ull, unsigned long long, float)
__TO_INTEGER(__double2int, int, double)
__TO_INTEGER(__double2uint, unsigned, double)
__TO_INTEGER(__double2ll, long long, double)
__TO_INTEGER(__double2ull, unsigned long long, double)

/* Arithmetic that is never fused into a multiply-add. rounding.h has the other directions. */
#define __ROUNDED(name, Result, parameters, words) \
    __device__ Result name##_rn parameters __mnemonic__(words);

__ROUNDED(__fadd, float, (float, float), add.f32.exact)
__ROUNDED(__fsub, float, (float, float), sub.f32.exact)
__ROUNDED(__fmul, float, (float, float), mul.f32.exact)
__ROUNDED(__fdiv, float, (float, float), div.f32)
__ROUNDED(__fmaf, float, (float, float, float), mad.f32)
__ROUNDED(__fsqrt, float, (float), math.sqrt.f32)
__ROUNDED(__frcp, float, (float), math.rcp.f32)
__ROUNDED(__drcp, double, (double), math.rcp.f64)
__ROUNDED(__dadd, double, (double, double), add.f64.exact)
__ROUNDED(__dsub, double, (double, double), sub.f64.exact)
__ROUNDED(__dmul, double, (double, double), mul.f64.exact)
__ROUNDED(__ddiv, double, (double, double), div.f64)
__ROUNDED(__fma, double, (double, double, double), mad.f64)
__ROUNDED(__dsqrt, double, (double), math.sqrt.f64)
__ROUNDED(__int2float, float, (int), cvt.f32.s32)
__ROUNDED(__uint2float, float, (unsigned), cvt.f32.u32)
__ROUNDED(__ll2float, float, (long long), cvt.f32.s64)
__ROUNDED(__ull2float, float, (unsigned long long), cvt.f32.u64)
__ROUNDED(__double2float, float, (double), cvt.f32.f64)
__ROUNDED(__ll2double, double, (long long), cvt.f64.s64)
__ROUNDED(__ull2double, double, (unsigned long long), cvt.f64.u64)
__device_inline__ double __int2double_rn(int x) { return x; }
__device_inline__ double __uint2double_rn(unsigned x) { return x; }
__device_inline__ float __frsqrt_rn(float x) { return rsqrt((double)x); }

/* Fast and less exact: each is a step or two on the special function unit. */
__device__ float __expf(float x) __instruction__("math.fastexp.f32");
__device__ float __exp10f(float x) __instruction__("math.fastexp10.f32");
__device__ float __logf(float x) __instruction__("math.fastlog.f32");
__device__ float __log2f(float x) __instruction__("math.fastlog2.f32");
__device__ float __log10f(float x) __instruction__("math.fastlog10.f32");
__device__ float __sinf(float x) __instruction__("math.fastsin.f32");
__device__ float __cosf(float x) __instruction__("math.fastcos.f32");
__device__ float __tanf(float x) __instruction__("math.fasttan.f32");
__device__ float __powf(float x, float y) __instruction__("math.fastpow.f32");
__device__ float __fdividef(float a, float b) __instruction__("math.fastdiv.f32");
__device__ float fdividef(float a, float b) __instruction__("div.f32");

__device_inline__ void __sincosf(float x, float *s, float *c)
{
    *s = __sinf(x);
    *c = __cosf(x);
}

__device__ float __saturatef(float x) __instruction__("math.saturate.f32");

__device__ int __popc(unsigned x) __instruction__("popc.u32");
__device__ int __popcll(unsigned long long x) __instruction__("popc.u64");
__device__ int __clz(int x) __instruction__("clz.u32");
__device__ int __clzll(long long x) __instruction__("clz.u64");
__device__ unsigned __brev(unsigned x) __instruction__("brev.u32");
__device__ unsigned long long __brevll(unsigned long long x) __instruction__("brev.u64");
__device_inline__ int __ffs(int x) { return 32 - __clz(x & -x); }
__device_inline__ int __ffsll(long long x) { return 64 - __clzll(x & -x); }

/* gcc's names for the same, which the host has too. */
__both__ int __builtin_popcount(unsigned x) __instruction__("popc.u32");
__both__ int __builtin_popcountll(unsigned long long x) __instruction__("popc.u64");
__both__ int __builtin_clz(unsigned x) __instruction__("clz.u32");
__both__ int __builtin_clzll(unsigned long long x) __instruction__("clz.u64");
__both_inline__ int __builtin_ffsll(long long x) { return 64 - __builtin_clzll(x & -x); }
__both_inline__ int __builtin_ffs(int x) { return __builtin_ffsll(x); }
inline int ffs(int x) { return __builtin_ffs(x); }
__both_inline__ int __builtin_ctzll(unsigned long long x) { return __builtin_ffsll(x) - 1; }
__both_inline__ int __builtin_ctz(unsigned x) { return __builtin_ctzll(x); }
__both_inline__ int __builtin_parity(unsigned x) { return __builtin_popcount(x) & 1; }
#define __builtin_popcountl __builtin_popcountll
#define __builtin_clzl __builtin_clzll
#define __builtin_ctzl __builtin_ctzll

__both_inline__ unsigned __builtin_bswap32(unsigned x)
{
    return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}

/* Promises to the optimiser, which takes none. */
#define __builtin_assume(condition) ((void)0)
#define __builtin_assume_aligned(pointer, ...) ((void *)(pointer))
#define __builtin_unreachable() ((void)0)

/* The place of the nth set bit, counting up from `base` or, for a negative n, down; else -1. */
__device__ unsigned __fns(unsigned mask, unsigned base, int n)
{
    int left = n ? abs(n) : 1;
    for (unsigned bit = base; bit < 32 && (n || bit == base); bit += n < 0 ? -1 : 1)
        if (mask >> bit & 1 && --left == 0)
            return bit;
    return -1;
}

__device__ int __mulhi(int a, int b) __instruction__("mulhi.s32");
__device__ unsigned __umulhi(unsigned a, unsigned b) __instruction__("mulhi.u32");
__device__ long long __mul64hi(long long a, long long b) __instruction__("mulhi.s64");
__device__ unsigned long long __umul64hi(unsigned long long a, unsigned long long b)
    __instruction__("mulhi.u64");
__device_inline__ int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }

__device_inline__ unsigned __umul24(unsigned a, unsigned b)
{
    return (a & 0xffffff) * (b & 0xffffff);
}

__device_inline__ unsigned __sad(int a, int b, unsigned sum) { return max(a, b) - min(a, b) + sum; }

__device_inline__ unsigned __usad(unsigned a, unsigned b, unsigned sum)
{
    return max(a, b) - min(a, b) + sum;
}

__device_inline__ int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
__device_inline__ int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
__device_inline__ unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
__device_inline__ unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }

__device_inline__ unsigned long long __joined(unsigned low, unsigned high)
{
    return (unsigned long long)high << 32 | low;
}

__device_inline__ unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift)
{
    return __joined(low, high) << (shift & 31) >> 32;
}

__device_inline__ unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{
    return __joined(low, high) >> (shift & 31);
}

__device_inline__ unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift)
{
    return __joined(low, high) << min(shift, 32u) >> 32;
}

__device_inline__ unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift)
{
    return __joined(low, high) >> min(shift, 32u);
}

/* Each hex digit of `selector` picks one of the eight bytes. */
__device_inline__ unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= (__joined(low, high) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

/* Loads and stores with a hint for the caches. The simulated caches take no hints. */
template <class T> __device_inline__ T __ldg(const T *address) { return *address; }

template <class T, class Value> __device_inline__ void __stwb(T *address, Value value)
{
    *address = value;
}

#define __ldca __ldg
#define __ldcg __ldg
#define __ldcv(address) (*(const volatile __typeof__(*(address)) *)(address))
#define __ldcs __ldg
#define __ldlu __ldg
#define __stcg __stwb
#define __stcs __stwb
#define __stwt __stwb
