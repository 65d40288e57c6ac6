/* Functions that treat a word as two halves or four bytes, and work on each by itself. */
#pragma once

template <class Part> __device_inline__ int __part(unsigned word, int index)
{
    return (Part)(word >> 8 * sizeof(Part) * index);
}

template <class Part> __device_inline__ int __saturated(int x)
{
    int low = (Part)-1 < 0 ? -1 << (8 * sizeof(Part) - 1) : 0;
    return min(max(x, low), low + (1 << 8 * sizeof(Part)) - 1);
}

template <class Part, class Operation>
__device_inline__ unsigned __each_part(unsigned x, unsigned y, Operation operation)
{
    const int bits = 8 * sizeof(Part);
    unsigned result = 0;
    for (int i = 0; i < 32 / bits; i++)
        result |= (operation(__part<Part>(x, i), __part<Part>(y, i)) & (1u << bits) - 1)
                  << bits * i;
    return result;
}

/* Sums the products of the parts of `x` and the bytes of `y`. */
template <class Part, class Byte> __device_inline__ int __dot(unsigned x, unsigned y)
{
    int sum = 0;
    for (int i = 0; i < 4 / sizeof(Part); i++)
        sum += __part<Part>(x, i) * __part<Byte>(y, i);
    return sum;
}

#define __DOT_PRODUCTS(T, Half, Byte)                                                 \
    __device__ T __dp4a(T x, T y, T sum) { return sum + __dot<Byte, Byte>(x, y); }    \
    __device__ T __dp2a_lo(T x, T y, T sum) { return sum + __dot<Half, Byte>(x, y); } \
    __device__ T __dp2a_hi(T x, T y, T sum) { return sum + __dot<Half, Byte>(x, y >> 16); }

__DOT_PRODUCTS(int, short, signed char)
__DOT_PRODUCTS(unsigned, unsigned short, unsigned char)

#define __PACKED_AS(name, Type, result)                                      \
    __device__ unsigned name(unsigned x, unsigned y = 0)                     \
    {                                                                        \
        typedef Type Part;                                                   \
        return __each_part<Part>(x, y, [](int a, int b) { return result; }); \
    }
#define __PACKED(name, sign, result) \
    __PACKED_AS(__v##name##2, sign short, result) __PACKED_AS(__v##name##4, sign char, result)
#define __PACKED_TWINS(name, result) \
    __PACKED(name##s, signed, result) __PACKED(name##u, unsigned, result)
#define __PACKED_ORDER(name, symbol) \
    __PACKED_TWINS(cmp##name, -(a symbol b)) __PACKED_TWINS(set##name, (int)(a symbol b))

__PACKED(add, signed, a + b)
__PACKED(sub, signed, a - b)
__PACKED(neg, signed, -a)
__PACKED(abs, signed, abs(a))
__PACKED(addss, signed, __saturated<Part>(a + b))
__PACKED(addus, unsigned, __saturated<Part>(a + b))
__PACKED(subss, signed, __saturated<Part>(a - b))
__PACKED(subus, unsigned, __saturated<Part>(a - b))
__PACKED(negss, signed, __saturated<Part>(-a))
__PACKED(absss, signed, __saturated<Part>(abs(a)))
__PACKED(haddu, unsigned, (a + b) >> 1)
__PACKED(cmpeq, signed, -(a == b))
__PACKED(cmpne, signed, -(a != b))
__PACKED(seteq, signed, (int)(a == b))
__PACKED(setne, signed, (int)(a != b))
__PACKED_TWINS(avg, (a + b + (a + b >= 0)) >> 1)
__PACKED_TWINS(min, min(a, b))
__PACKED_TWINS(max, max(a, b))
__PACKED_TWINS(absdiff, abs(a - b))
__PACKED_ORDER(lt, <)
__PACKED_ORDER(le, <=)
__PACKED_ORDER(gt, >)
__PACKED_ORDER(ge, >=)

#define __SUM_OF_DIFFERENCES(form, sum)                      \
    __device__ unsigned __vsad##form(unsigned x, unsigned y) \
    {                                                        \
        return sum(__vabsdiff##form(x, y), 0x01010101u, 0u); \
    }

__SUM_OF_DIFFERENCES(s2, __dp2a_lo)
__SUM_OF_DIFFERENCES(u2, __dp2a_lo)
__SUM_OF_DIFFERENCES(s4, __dp4a)
__SUM_OF_DIFFERENCES(u4, __dp4a)
