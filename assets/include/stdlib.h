#pragma once

#include <string.h>

/* glibc's stdlib.h brings these along, and programs rely on it. */
typedef unsigned char u_char, u_int8_t;
typedef unsigned short ushort, u_short, u_int16_t;
typedef unsigned uint, u_int, u_int32_t;
typedef unsigned long ulong, u_long, u_int64_t;
typedef long ssize_t, off_t;
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

__both__ void *malloc(size_t size) __trap__;
__both__ void free(void *memory) __trap__;
void *calloc(size_t count, size_t size) __trap__;
void *realloc(void *memory, size_t size) __trap__;
void *aligned_alloc(size_t alignment, size_t size) __trap__;
/* For new. As on a GPU, the device's takes no notice of the alignment. */
void *__aligned_new(size_t alignment, size_t size) __trap__("aligned_alloc");
__device__ inline void *__aligned_new(size_t, size_t size) { return malloc(size); }

void *memalign(size_t alignment, size_t size) __trap__("aligned_alloc");
inline int posix_memalign(void **memory, size_t alignment, size_t size)
{
    return (*memory = aligned_alloc(alignment, size)) ? 0 : 12;
}

int rand() __trap__;
void srand(unsigned seed) __trap__;
int rand_r(unsigned *state) __trap__;
long random() __trap__("rand");
void srandom(unsigned seed) __trap__("srand");
double drand48() __trap__;
long lrand48() __trap__;
long mrand48() __trap__;
void srand48(long seed) __trap__;

long strtol(const char *text, char **end, int base) __trap__;
long long strtoll(const char *text, char **end, int base) __trap__("strtol");
unsigned long strtoul(const char *text, char **end, int base) __trap__;
unsigned long long strtoull(const char *text, char **end, int base) __trap__("strtoul");
double strtod(const char *text, char **end) __trap__;
float strtof(const char *text, char **end) __trap__;
inline int atoi(const char *text) { return strtol(text, NULL, 10); }
inline long atol(const char *text) { return strtol(text, NULL, 10); }
inline long long atoll(const char *text) { return strtol(text, NULL, 10); }
inline double atof(const char *text) { return strtod(text, NULL); }

__both__ int abs(int x) __instruction__("abs.s32");
__both__ long abs(long x) __instruction__("abs.s64");
__both__ long long abs(long long x) __instruction__("abs.s64");
__both__ float abs(float x) __instruction__("abs.f32");
__both__ double abs(double x) __instruction__("abs.f64");
__both__ long labs(long x) __instruction__("abs.s64");
__both__ long long llabs(long long x) __instruction__("abs.s64");

struct div_t {
    int quot, rem;
};

inline div_t div(int a, int b)
{
    div_t result = {a / b, a % b};
    return result;
}

char *getenv(const char *name) __trap__;
int setenv(const char *name, const char *value, int overwrite) __trap__;
int system(const char *command) __trap__; /* Always fails: no process is ever started. */

void abort() __trap__;
__both__ void __fail(const char *why) __trap__("abort");
void _Exit(int status) __trap__("exit");
void _exit(int status) __trap__("exit");
int atexit(void (*function)()) __trap__;
void __at_thread_exit(void (*function)()) __trap__("at_thread_exit");
void *__take_exit_function() __trap__("take_exit_function");

inline void exit(int status) noexcept
{
    while (void *function = __take_exit_function())
        ((void (*)())function)();
    _Exit(status);
}

/* A merge sort, as glibc's is: equal items keep their order. */
inline void qsort(void *items, size_t count, size_t size,
                  int (*compare)(const void *, const void *))
{
    if (count < 2)
        return;
    char *first = (char *)items, *middle = first + count / 2 * size, *end = first + count * size;
    qsort(first, count / 2, size, compare);
    qsort(middle, count - count / 2, size, compare);
    size_t bytes = middle - first;
    char *copy = (char *)malloc(bytes), *left = copy, *right = middle;
    memcpy(copy, first, bytes);
    for (char *to = first; left < copy + bytes; to += size) {
        bool takes_left = right == end || compare(left, right) <= 0;
        memcpy(to, takes_left ? left : right, size);
        left += takes_left ? size : 0;
        right += takes_left ? 0 : size;
    }
    free(copy);
}

inline void *bsearch(const void *key, const void *items, size_t count, size_t size,
                     int (*compare)(const void *, const void *))
{
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        int order = compare(key, (char *)items + middle * size);
        if (order == 0)
            return (char *)items + middle * size;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}
