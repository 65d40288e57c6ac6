/* However a program takes memory, it meets the limit on it and not the computer's own. */
#include "base/text.h"
#include "platform/allowance.h"
#include "support/command.h"
#include "support/computer.h"
#include "support/suite.h"

#include <sys/resource.h>

enum { SMALL_LIMIT_MIB = 48 };

/* Each takes about N MiB. */
static const struct {
    const char *declarations, *body;
} appetites[] = {
    {"", "char *p = (char *)malloc(N << 20); for (size_t i = 0; i < N << 20; i += 4096) p[i] = 1;"},
    {"", "for (size_t i = 0; i < N << 12; i++) *new int = 1;"},
    {"", "void *p; for (size_t i = 0; i < N << 12; i++) cudaMalloc(&p, 4);"},
    {"char a[1 << 20] = {1};",
     "char *p; cudaMalloc(&p, N << 20);"
     "for (size_t i = 0; i < N; i++) cudaMemcpy(p + (i << 20), a, 1 << 20, cudaMemcpyDefault);"},
    {"__global__ void k(char *p) { p[blockIdx.x * 65536ull] = 1; }",
     "char *p; cudaMalloc(&p, N << 20); k<<<N * 16, 1>>>(p);"},
    {"__global__ void k() {}", "for (size_t i = 0; i < N << 9; i++) k<<<1, 1>>>();"},
    /* Blocks that wait for each other are all there at once, on either driver. */
    {"__device__ volatile int arrived;"
     "__global__ void k() {"
     "    volatile char a[32 << 10]; a[threadIdx.x] = 1;"
     "    if (threadIdx.x == 0) { atomicAdd((int *)&arrived, 1); while (arrived < N) {} }"
     "}",
     "k<<<N, 32>>>();"},
    {"__device__ int f(int n) {"
     "    volatile char a[1 << 10]; a[n] = 0; __syncthreads(); return n ? f(n - 1) + a[n] : 0;"
     "}"
     "__global__ void k(int n) { if (f(n)) printf(\"!\"); }",
     "k<<<1, 1024>>>(N < 400 ? N / 4 : 400);"},
};

static char *program_taking(int appetite, int mib)
{
    return string_format("#include <stdio.h>\n#define N %dull\n%s\n"
                         "int main() { %s cudaDeviceSynchronize(); }",
                         mib, appetites[appetite].declarations, appetites[appetite].body);
}

static Computer *small_computer(int appetite, int mib)
{
    char *code = program_taking(appetite, mib);
    Computer *computer = computer_new("h100", code);
    free(code);
    computer->options.max_memory_bytes = SMALL_LIMIT_MIB << 20;
    return computer;
}

START_TEST(the_limit_holds_on_each_side_and_on_each_driver)
{
    for (int is_over = 0; is_over < 2; is_over++) {
        Computer *computer = small_computer(_i / 2, is_over ? 4 * SMALL_LIMIT_MIB : 4);
        computer->options.timed = _i % 2;
        System *system = computer_run(computer);
        const Fault *fault = system_fault(system);
        ck_assert_msg((fault != NULL) == is_over, "%s",
                      fault ? fault_words(computer, fault) : "no fault");
        if (fault) {
            assert_contains(fault_words(computer, fault), "the limit of 48 MiB");
            ck_assert_int_gt(fault->span.line, 2);
        }
        ck_assert_uint_le(heap_size(system_heap(system)), 2 * SMALL_LIMIT_MIB << 20);
        system_free(system);
        computer_free(computer);
    }
}

START_TEST(freed_memory_does_not_count)
{
    Computer *computer = computer_new("h100", "int main() { for (int i = 0; i < 20; i++) {"
                                              "    char *p = new char[32 << 20];"
                                              "    for (int j = 0; j < 512; j++) p[j << 16] = 1;"
                                              "    delete[] p; } }");
    computer->options.max_memory_bytes = SMALL_LIMIT_MIB << 20;
    System *system = computer_run(computer);
    ck_assert_ptr_null(system_fault(system));
    system_free(system);
    computer_free(computer);
}

/* Returns the words of the fault that ends the run. */
static const char *explore(Computer *computer)
{
    History *history = history_new(&computer->options, 0);
    while (!history_explore(history, INT32_MAX))
        continue;
    Outcome outcome = *history_outcome(history);
    const char *words = fault_words(computer, &outcome.fault);
    /* The limit is part of the machine: a replay meets it in the same cycle. */
    while (!history_seek(history, 0, INT32_MAX) ||
           !history_seek(history, outcome.last_cycle, INT32_MAX))
        continue;
    const Fault *again = system_fault(history_system(history));
    ck_assert_str_eq(fault_words(computer, again), words);
    history_free(history);
    return words;
}

START_TEST(input_is_limited_only_where_it_is_kept)
{
    char *code =
        string_format("#include <stdio.h>\nchar a[1 << 20];\n"
                      "int main() { for (int i = 0; i < %d; i++) { FILE *f = fopen(\"%s\", \"r\");"
                      "    if (fread(a, 1, sizeof a, f) < sizeof a) return 3; fclose(f); } }",
                      _i ? 13 : 11, scratch_path("data"));
    Text data = {0};
    text_repeat(&data, "x", 1 << 20);
    scratch_file("data", text_string(&data));
    text_free(&data);
    Computer *computer = computer_new("h100", code);
    free(code);
    computer->options.max_memory_bytes = SMALL_LIMIT_MIB << 20;
    computer->options.may_use_files = true;
    ck_assert_int_eq(occurrences(explore(computer), "has read more than 12 MiB"), _i);
    System *system = computer_run(computer);
    ck_assert(!system_fault(system) && system_exit_status(system) == 0);
    system_free(system);
    computer_free(computer);
}

START_TEST(the_sanitizer_says_when_it_stops_looking_for_races)
{
    char *code = string_format("__global__ void k(char *p) { p[blockIdx.x * 65536] = 1; }\n"
                               "int main() { char *p; cudaMalloc(&p, 4 << 20); k<<<%d, 1>>>(p); }",
                               _i ? 40 : 20);
    Computer *computer = computer_new("h100", code);
    free(code);
    computer->options.max_memory_bytes = SMALL_LIMIT_MIB << 20;
    computer->options.sanitize = true;
    System *system = computer_run(computer);
    ck_assert_ptr_null(system_fault(system));
    ck_assert_int_eq(sanitizer_finding_count(system_sanitizer(system)), _i);
    if (_i) {
        const Message *note =
            finding_message(&computer->arena, sanitizer_finding(system_sanitizer(system), 0));
        assert_contains(message_words(&computer->arena, note, NULL), "first 1 MiB");
    }
    system_free(system);
    computer_free(computer);
}

/* AddressSanitizer reserves terabytes, so it cannot live under a cap. */
#if !defined HAS_ADDRESS_SANITIZER && defined __linux__
START_TEST(the_limit_follows_the_computers)
{
    static const char *const commands[] = {"run", "sanitize", "profile"};
    cap_resources();
    char *code = program_taking(_i, 2000);
    Finished run = warpstep(commands[_i % COUNT_OF(commands)], scratch_file("greedy.cu", code));
    free(code);
    assert_status(run, 1);
    assert_contains(run.err, "the limit of 640 MiB");
}

START_TEST(going_back_fits_under_a_cap_too)
{
    cap_resources();
    Computer *computer = small_computer(_i, 2000);
    computer->options.max_memory_bytes = 0;
    assert_contains(explore(computer), "the limit of 213 MiB");
    computer_free(computer);
}

START_TEST(a_cap_on_data_counts_too)
{
    ck_assert_uint_gt(memory_allowance(), 300 << 20);
    setrlimit(RLIMIT_DATA, &(struct rlimit){300 << 20, 300 << 20});
    ck_assert_uint_eq(memory_allowance(), 300 << 20);
}
#endif

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_limit_holds_on_each_side_and_on_each_driver, 0,
                        2 * COUNT_OF(appetites));
    tcase_add_test(tests, freed_memory_does_not_count);
    tcase_add_loop_test(tests, input_is_limited_only_where_it_is_kept, 0, 2);
    tcase_add_loop_test(tests, the_sanitizer_says_when_it_stops_looking_for_races, 0, 2);
#if !defined HAS_ADDRESS_SANITIZER && defined __linux__
    tcase_add_loop_test(tests, the_limit_follows_the_computers, 0, COUNT_OF(appetites));
    tcase_add_loop_test(tests, going_back_fits_under_a_cap_too, 0, COUNT_OF(appetites));
    tcase_add_test(tests, a_cap_on_data_counts_too);
#endif
}
