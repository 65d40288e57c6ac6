/* Stands in for the header of this name in NVIDIA's samples: arithmetic on float2, int3 and so on,
 * one component at a time. */
#pragma once

/* The components of a result, each made by `F(component, ...)`. */
#define __EACH_2(F, ...) F(x, __VA_ARGS__), F(y, __VA_ARGS__)
#define __EACH_3(F, ...) __EACH_2(F, __VA_ARGS__), F(z, __VA_ARGS__)
#define __EACH_4(F, ...) __EACH_3(F, __VA_ARGS__), F(w, __VA_ARGS__)

#define __SCALAR(part, value) value
#define __UNARY(part, function) function(a.part)
#define __BINARY(part, function) function(a.part, b.part)
#define __INFIX(part, symbol) a.part symbol b.part
#define __ADD_PRODUCT(part, sum) sum += a.part * b.part

#define __VECTOR_OPERATOR(V, T, each, symbol)                                       \
    __both_inline__ V operator symbol(V a, V b) { return {each(__INFIX, symbol)}; } \
    __both_inline__ V operator symbol(V a, T b) { return a symbol make_##V(b); }    \
    __both_inline__ V operator symbol(T a, V b) { return make_##V(a) symbol b; }    \
    __both_inline__ void operator symbol##=(V &a, V b) { a = a symbol b; }          \
    __both_inline__ void operator symbol##=(V &a, T b) { a = a symbol b; }

#define __VECTOR_MATH(V, T, each)                                                  \
    __both_inline__ V make_##V(T value) { return {each(__SCALAR, value)}; }        \
    __VECTOR_OPERATOR(V, T, each, +)                                               \
    __VECTOR_OPERATOR(V, T, each, -)                                               \
    __VECTOR_OPERATOR(V, T, each, *)                                               \
    __VECTOR_OPERATOR(V, T, each, /)                                               \
    __both_inline__ V operator-(V a) { return {each(__UNARY, -)}; }                \
    __both_inline__ V min(V a, V b) { return {each(__BINARY, min)}; }              \
    __both_inline__ V max(V a, V b) { return {each(__BINARY, max)}; }              \
    __both_inline__ V clamp(V a, V low, V high) { return max(low, min(a, high)); } \
    __both_inline__ V clamp(V a, T low, T high)                                    \
    {                                                                              \
        return clamp(a, make_##V(low), make_##V(high));                            \
    }                                                                              \
    __both_inline__ T dot(V a, V b)                                                \
    {                                                                              \
        T sum = 0;                                                                 \
        each(__ADD_PRODUCT, sum);                                                  \
        return sum;                                                                \
    }

#define __FLOAT_VECTOR_MATH(V, each)                                      \
    __VECTOR_MATH(V, float, each)                                         \
    __both_inline__ V fminf(V a, V b) { return min(a, b); }               \
    __both_inline__ V fmaxf(V a, V b) { return max(a, b); }               \
    __both_inline__ V fabs(V a) { return {each(__UNARY, fabsf)}; }        \
    __both_inline__ V floorf(V a) { return {each(__UNARY, floorf)}; }     \
    __both_inline__ V fracf(V a) { return a - floorf(a); }                \
    __both_inline__ V lerp(V a, V b, float t) { return a + t * (b - a); } \
    __both_inline__ float length(V a) { return sqrtf(dot(a, a)); }        \
    __both_inline__ V normalize(V a) { return a * rsqrtf(dot(a, a)); }

__FLOAT_VECTOR_MATH(float2, __EACH_2)
__FLOAT_VECTOR_MATH(float3, __EACH_3)
__FLOAT_VECTOR_MATH(float4, __EACH_4)
__VECTOR_MATH(int2, int, __EACH_2)
__VECTOR_MATH(int3, int, __EACH_3)
__VECTOR_MATH(int4, int, __EACH_4)
__VECTOR_MATH(uint2, unsigned, __EACH_2)
__VECTOR_MATH(uint3, unsigned, __EACH_3)
__VECTOR_MATH(uint4, unsigned, __EACH_4)

__both_inline__ float lerp(float a, float b, float t) { return a + t * (b - a); }
__both_inline__ float clamp(float a, float low, float high) { return max(low, min(a, high)); }
__both_inline__ int clamp(int a, int low, int high) { return max(low, min(a, high)); }

/* A vector from one of another type or length. */
#define __CONVERTED(V, From, each) \
    __both_inline__ V make_##V(From a) { return {each(__UNARY, (decltype(V::x)))}; }
#define __CONVERSIONS(n)                       \
    __CONVERTED(float##n, int##n, __EACH_##n)  \
    __CONVERTED(float##n, uint##n, __EACH_##n) \
    __CONVERTED(int##n, float##n, __EACH_##n)  \
    __CONVERTED(int##n, uint##n, __EACH_##n) __CONVERTED(uint##n, int##n, __EACH_##n)
__CONVERSIONS(2)
__CONVERSIONS(3)
__CONVERSIONS(4)
__CONVERTED(float2, float3, __EACH_2)
__CONVERTED(float3, float4, __EACH_3)
__both_inline__ float3 make_float3(float2 a, float z = 0) { return {a.x, a.y, z}; }
__both_inline__ float4 make_float4(float3 a, float w = 0) { return {a.x, a.y, a.z, w}; }

__both_inline__ float fracf(float a) { return a - floorf(a); }
__both_inline__ float smoothstep(float low, float high, float x)
{
    float t = clamp((x - low) / (high - low), 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

__both_inline__ float3 reflect(float3 ray, float3 normal)
{
    return ray - 2 * normal * dot(normal, ray);
}

__both_inline__ float3 cross(float3 a, float3 b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
