/* What nearly every file needs: small macros, and allocation that never returns NULL. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define MINIMUM(a, b) ((a) < (b) ? (a) : (b))
#define MAXIMUM(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MAXIMUM(low, MINIMUM(value, high))
#define DIVIDE_UP(value, unit) (((value) + (unit)-1) / (unit))
#define ROUND_UP(value, unit) (DIVIDE_UP(value, unit) * (unit))

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, format_index + 1)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* gcc and clang have different ways to say so. */
#if defined __SANITIZE_ADDRESS__
#define HAS_ADDRESS_SANITIZER 1
#elif defined __has_feature
#if __has_feature(address_sanitizer)
#define HAS_ADDRESS_SANITIZER 1
#endif
#endif

/* An index that refers to nothing. */
enum { NONE = -1 };

/* Zeroed memory, released with free(). Inputs are bounded by named limits, so failure means that
 * the computer itself is full: the process then says so and exits with status 2. */
void *allocate(size_t size) NEVER_NULL;
void *reallocate(void *memory, size_t size) NEVER_NULL;

/* True for 0 as well. */
static inline bool is_power_of_two(uint64_t value)
{
    return (value & (value - 1)) == 0;
}

/* A mask of the lowest `count` bits. */
static inline uint64_t low_bits(int count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* 2^64 over the golden ratio: multiplying by it spreads a word's bits over the upper half. */
#define HASH_MULTIPLIER UINT64_C(0x9e3779b97f4a7c15)

/* FNV-1a. Start from HASH_SEED, or from an earlier result to hash several pieces. */
#define HASH_SEED UINT64_C(0xcbf29ce484222325)
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
