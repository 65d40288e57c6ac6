/* int2, float4 and their kin. A vector's alignment is what lets it move in one access. */
#pragma once

#define __VECTOR_TYPES(name, T, alignment2, alignment4)        \
    struct name##1 { T x; };                                   \
    struct __align__(alignment2) name##2 { T x, y; };          \
    struct name##3 { T x, y, z; };                             \
    struct __align__(alignment4) name##4 { T x, y, z, w; };    \
    __both_inline__ name##1 make_##name##1(T x)                \
    {                                                          \
        name##1 v = {x};                                       \
        return v;                                              \
    }                                                          \
    __both_inline__ name##2 make_##name##2(T x, T y)           \
    {                                                          \
        name##2 v = {x, y};                                    \
        return v;                                              \
    }                                                          \
    __both_inline__ name##3 make_##name##3(T x, T y, T z)      \
    {                                                          \
        name##3 v = {x, y, z};                                 \
        return v;                                              \
    }                                                          \
    __both_inline__ name##4 make_##name##4(T x, T y, T z, T w) \
    {                                                          \
        name##4 v = {x, y, z, w};                              \
        return v;                                              \
    }

__VECTOR_TYPES(char, signed char, 2, 4)
__VECTOR_TYPES(uchar, unsigned char, 2, 4)
__VECTOR_TYPES(short, short, 4, 8)
__VECTOR_TYPES(ushort, unsigned short, 4, 8)
__VECTOR_TYPES(int, int, 8, 16)
__VECTOR_TYPES(uint, unsigned, 8, 16)
__VECTOR_TYPES(long, long, 16, 16)
__VECTOR_TYPES(ulong, unsigned long, 16, 16)
__VECTOR_TYPES(longlong, long long, 16, 16)
__VECTOR_TYPES(ulonglong, unsigned long long, 16, 16)
__VECTOR_TYPES(float, float, 8, 16)
__VECTOR_TYPES(double, double, 16, 16)

struct __known__("uint3") uint3;

struct __known__("dim3") dim3;

/* The size of a grid or a block. A dimension that is left out is 1. */
struct dim3 {
    unsigned x, y, z;
    __both_inline__ constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    __both_inline__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    __both_inline__ operator uint3() const { return make_uint3(x, y, z); }
};
