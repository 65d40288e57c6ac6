/* Limits of docs/limits.md, each from both sides, through the real binary. Those on nesting and on
 * macros are in compiler/language.c and compiler/preprocessor.c, and those on memory in room.c. */
#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"

/* The macro N is `within`, which works, and then `beyond`, which gives `message`. Text between
 * backticks is written N times, with its number for each dollar sign. */
typedef struct Limit {
    const char *declarations, *body;
    int within, beyond;
    const char *message;
} Limit;

static const Limit quick[] = {
    {"__global__ void k() {}", "k<<<1, N>>>();", 1024, 1025, "1025"},
    {"__global__ void k() {}", "k<<<1, dim3(1, 1, N)>>>();", 64, 65, "65"},
    {"__global__ void k() {}", "k<<<dim3(1, N), 1>>>();", 65535, 65536, "from 1 to 65535"},
    {"__global__ void k() {}", "k<<<dim3(1, 1, N), 1>>>();", 65535, 65536, "from 1 to 65535"},
    {"__global__ void k() {}", "k<<<1u << N, 1>>>();", 17, 31, "from 1 to 2147483647"},
    {"__global__ void k() {}", "k<<<1, 1, N>>>();", 48 << 10, (48 << 10) + 1, "shared memory"},
    {"__global__ void k() {}",
     "cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, N); k<<<1, 1, N>>>();",
     227 << 10, (227 << 10) + 1, "cudaErrorInvalidValue"},
    {"__global__ void k(char *p) { __shared__ volatile char a[N]; a[threadIdx.x] = 1; }",
     "k<<<1, 1>>>(0);", 48 << 10, (48 << 10) + 1, "shared"},
    {"__global__ void k() { volatile char a[N << 10]; a[threadIdx.x] = 1; }", "k<<<1, 1>>>();", 512,
     513, "512 KiB"},
    {"__device__ int f(int n) { volatile int a = n; return n > 1 ? f(n - 1) + a : 0; }"
     "__global__ void k(int n) { printf(\"%d\", f(n)); }",
     "k<<<1, 1>>>(N);", 1000, 1100, "1024 calls"},
    {"__global__ void k() { assert(malloc(N << 20)); }", "k<<<1, 1>>>();", 8, 9, "malloc"},
    {"", "volatile char a[N << 20]; a[0] = 1;", 7, 8, "8 MiB of stack"},
    {"", "void *p; cudaMalloc(&p, N * (10ull << 30));", 7, 8, "cudaErrorMemoryAllocation"},
    {"", "assert(malloc(N * (1ull << 30)));", 256, 257, "malloc"},
    {"", "delete[] new char[N * (1ull << 30)];", 256, 257, "std::bad_alloc"},
    {"struct alignas(1 << N) S {};", "", 12, 13, "at most 4096"},
    {"char a[0x7ffffffel + N] = {1};", "assert(a[0] + a[1 << 30] == 1);", 1, 2, "2 GiB"},
    {"`char a$[1 << 30];`", "`a$[0] = 1;`", 3, 5, "more than 4 GiB"},
    {"__device__ char a[N << 20] = {1};", "", 32, 33, "the limit is 32 MiB"},
    {"template <int I> int f() { return I; }", "`f<$>();`", 2000, 2001, "2000 instances"},
    {"constexpr int f() { int i = 0; while (i < N) i++; return 1; } char a[f()];", "", 100000,
     20000000, "takes too long"},
    {"void f() {}", "for (int i = 0; i < N; i++) atexit(f);", 65536, 65537, "65536"},
    {"", "for (int i = 0; i < N; i++) assert(ungetc('a', stdin) != EOF);", 65536, 65537, "ungetc"},
    {"", "snprintf(0, 0, \"%*d\", N, 1);", 1 << 20, (1 << 20) + 1, "1048576"},
    {"", "snprintf(0, 0, \"`%1048576d`\" `, $`);", 63, 65, "64 MiB"},
};

static void append_numbered(Text *out, const char *start, const char *end, int number)
{
    for (const char *at = start; at < end; at++) {
        if (*at == '$')
            text_format(out, "%d", number);
        else
            text_append_bytes(out, at, 1);
    }
}

static void append_expanded(Text *out, const char *pattern, int count)
{
    for (const char *open; (open = strchr(pattern, '`')); pattern++) {
        text_append_bytes(out, pattern, (size_t)(open - pattern));
        pattern = strchr(open + 1, '`');
        for (int i = 0; i < count; i++)
            append_numbered(out, open + 1, pattern, i);
    }
    text_append(out, pattern);
}

static const char *write_program(const Limit *limit, int size)
{
    Text code = {0};
    text_format(&code, "#include <assert.h>\n#include <stdio.h>\n#define N %d\n", size);
    append_expanded(&code, limit->declarations, size);
    text_append(&code, "\nint main() {");
    append_expanded(&code, limit->body, size);
    text_append(&code, "cudaDeviceSynchronize(); }");
    const char *path = scratch_file("limit.cu", text_string(&code));
    text_free(&code);
    return path;
}

static void assert_holds(const Limit *limit)
{
    cap_resources();
    Finished run = warpstep("run", write_program(limit, limit->within));
    assert_status(run, 0);
    ck_assert_str_eq(run.err, "");
    run = warpstep("run", write_program(limit, limit->beyond));
    ck_assert(!run.was_signalled);
    assert_contains(run.err, limit->message);
}

START_TEST(limits_hold_on_each_side)
{
    assert_holds(&quick[_i]);
}

#ifndef HAS_ADDRESS_SANITIZER /* Under which these would take minutes. */
static const Limit large[] = {
    {"volatile int x;", "switch (x) { `case $: break;` }", 16384, 40000, "comparisons"},
    {"volatile int x;", "`int v$ = 0;` `if (x) goto end; v$ = x;` end: `x = v$;`", 500, 5000,
     "800 MiB to optimise"},
    {"`struct S$ {}; void f(S$) {}`", "`f(S$());`", 500, 2000, "comparisons"},
    {"volatile int x; void f(int a) { `x = a * a + a * a + a * a + a * a + a * a + a * a;` }",
     "f(1);", 10000, 25000, "400000 instructions"},
    {"`int f$(int x) { return x * $ + 1; }`", "", 20000, 100000, "256 MiB to compile"},
    {"int a[] = {`$,`};", "", 200000, 900000, "256 MiB to compile"},
};

START_TEST(limits_on_a_programs_size_hold_on_each_side)
{
    assert_holds(&large[_i]);
}

START_TEST(output_is_limited_only_where_it_is_kept)
{
    static const Limit limit = {"", "for (int i = 0; i < N; i++) printf(\"%1048576d\", i);"};
    static const char *const commands[] = {"sanitize", "profile"};
    cap_resources();
    assert_status(warpstep(commands[_i], "--json", write_program(&limit, 8)), 0);
    const char *path = write_program(&limit, 65);
    Finished run = warpstep(commands[_i], "--json", path);
    assert_status(run, 1);
    ck_assert(strstr(run.err, "more than 64 MiB") || strstr(run.out, "more than 64 MiB"));
    run = warpstep(commands[_i], path);
    assert_status(run, 0);
    ck_assert_uint_ge(strlen(run.out), 65 << 20);
}
#endif

START_TEST(a_full_buffer_of_kernel_output_loses_nothing)
{
    static const Limit limit = {"__global__ void k() { printf(\"%1048576d\", 7); }",
                                "k<<<1, N>>>();"};
    ck_assert_int_eq(occurrences(warpstep("run", write_program(&limit, 7 + 2 * _i)).out, "7"),
                     7 + 2 * _i);
}

START_TEST(a_hundred_warnings_are_listed)
{
    static const Limit limit = {"`#warning careful\n`", ""};
    Finished run = warpstep("run", write_program(&limit, 100 + _i));
    assert_status(run, 0);
    ck_assert_int_eq(occurrences(run.err, "warning: "), 100);
}

START_TEST(a_hundred_findings_are_listed)
{
    static const Limit limit = {"__global__ void k(int *p) {\n`p[$] = threadIdx.x;\n`}",
                                "int *p; cudaMalloc(&p, 4 * N); k<<<1, 64>>>(p);"};
    Finished run = warpstep("sanitize", write_program(&limit, 100 + _i));
    assert_status(run, 1);
    ck_assert_int_eq(occurrences(run.err, "error: "), 100);
}

START_TEST(a_message_about_a_huge_name_stays_readable)
{
    static const Limit limit = {"", "return `name`;"};
    Finished run = warpstep("run", write_program(&limit, 500000));
    assert_status(run, 2);
    assert_contains(run.err, "is not declared");
    ck_assert_uint_lt(strlen(run.err), 1000);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, limits_hold_on_each_side, 0, COUNT_OF(quick));
#ifndef HAS_ADDRESS_SANITIZER
    tcase_add_loop_test(tests, limits_on_a_programs_size_hold_on_each_side, 0, COUNT_OF(large));
    tcase_add_loop_test(tests, output_is_limited_only_where_it_is_kept, 0, 2);
#endif
    tcase_add_loop_test(tests, a_full_buffer_of_kernel_output_loses_nothing, 0, 2);
    tcase_add_loop_test(tests, a_hundred_warnings_are_listed, 0, 2);
    tcase_add_loop_test(tests, a_hundred_findings_are_listed, 0, 2);
    tcase_add_test(tests, a_message_about_a_huge_name_stays_readable);
}
