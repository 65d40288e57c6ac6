/* Limits of docs/limits.md that a running program meets, each from both sides.
 * The compiler's are in compiler/language.c and compiler/preprocessor.c. */
#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"

/* Each program is run with N as `most`, which works, and as one more, which gives `message`. */
static const struct {
    const char *declarations, *body;
    int most;
    const char *message;
} limits[] = {
    {"__global__ void k() {}", "k<<<1, N>>>();", 1024, "1025"},
    {"__global__ void k() {}", "k<<<1, dim3(1, 1, N)>>>();", 64, "65"},
    {"__global__ void k() {}", "k<<<dim3(1, N), 1>>>();", 65535, "from 1 to 65535"},
    {"__global__ void k() {}", "k<<<1, 1, N>>>();", 48 << 10, "shared memory"},
    {"__global__ void k(char *p) { __shared__ volatile char a[N]; a[threadIdx.x] = 1; }",
     "k<<<1, 1>>>(0);", 48 << 10, "shared"},
    {"__global__ void k() { volatile char a[N << 10]; a[threadIdx.x] = 1; }", "k<<<1, 1>>>();", 512,
     "512 KiB"},
    {"__device__ int f(int n) { volatile int a = n; return n > 1 ? f(n - 1) + a : 0; }"
     "__global__ void k(int n) { printf(\"%d\", f(n)); }",
     "k<<<1, 1>>>(N * 100);", 10, "1024 calls"},
    {"", "volatile char a[N << 20]; a[0] = 1;", 7, "8 MiB of stack"},
    {"", "void *p; cudaMalloc(&p, N * (10ull << 30));", 7, "cudaErrorMemoryAllocation"},
    {"struct alignas(1 << N) S {};", "", 12, "at most 4096"},
};

START_TEST(limits_hold_on_each_side)
{
    for (int excess = 0; excess < 2; excess++) {
        char *code =
            string_format("#define N %d\n%s\nint main() { %s cudaDeviceSynchronize(); }",
                          limits[_i].most + excess, limits[_i].declarations, limits[_i].body);
        Finished run = warpstep("run", scratch_file("limit.cu", code));
        free(code);
        ck_assert_int_le(run.status, 2);
        if (excess)
            assert_contains(run.err, limits[_i].message);
        else
            ck_assert_str_eq(run.err, "");
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, limits_hold_on_each_side, 0, COUNT_OF(limits));
}
