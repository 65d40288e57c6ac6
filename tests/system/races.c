/* What `run` shows of races. Each program in tests/system/races/ prints "ideal" or "wrong", and one
 * that is named racy_ marks the lines of its race. */
#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"

#include <stdio.h>

enum { RACY_PROGRAMS = 17, RIGHT_PROGRAMS = 7 };

static const char *program(const char *pattern, int count, int index)
{
    Paths paths = find_files(pattern);
    ck_assert_int_eq(paths.count, count);
    return paths.items[index];
}

static void assert_race_is_named(const char *path, Finished run)
{
    assert_status(run, 0);
    ck_assert_int_eq(occurrences(run.err, "\n"), 1);
    assert_contains(run.err, "data race");
    assert_contains(run.err, "`warpstep sanitize`");
    int line = 1;
    for (const char *at = read_whole(path); *at; line += *at++ == '\n') {
        char place[32];
        snprintf(place, sizeof place, ".cu:%d", line);
        if (string_starts_with(at, "// race\n"))
            assert_contains(run.err, place);
    }
}

static void assert_same_everywhere(const char *path, Finished run)
{
    Finished others[] = {warpstep("run", path, "--fast"), warpstep("run", path, "-DCLOCK"),
                         warpstep("run", path, "--fast", "-DCLOCK")};
    for (int i = 0; i < COUNT_OF(others); i++) {
        ck_assert_str_eq(others[i].out, run.out);
        ck_assert_int_eq(occurrences(others[i].err, "data race"),
                         occurrences(run.err, "data race"));
    }
    assert_contains(warpstep("profile", path).out, run.out);
}

START_TEST(a_small_racy_program_prints_what_the_full_model_gives)
{
    const char *path = program("tests/system/races/racy_*.cu", RACY_PROGRAMS, _i);
    Finished run = warpstep("run", path);
    assert_race_is_named(path, run);
    assert_same_everywhere(path, run);
}

START_TEST(a_race_late_in_a_large_program_goes_wrong)
{
    const char *path = program("tests/system/races/racy_*.cu", RACY_PROGRAMS, _i);
    Finished run = warpstep("run", path, "-DLATE");
    assert_race_is_named(path, run);
    ck_assert_msg(string_starts_with(run.out, "begun\nwrong"), "%s: %s", path, run.out);
    ck_assert_str_eq(warpstep("run", path, "-DLATE").out, run.out);
}

START_TEST(a_correct_program_gets_no_warning)
{
    const char *path = program("tests/system/races/right_*.cu", RIGHT_PROGRAMS, _i);
    Finished runs[] = {warpstep("run", path), warpstep("run", path, "-DLATE"),
                       warpstep("run", path, "-O0")};
    for (int i = 0; i < COUNT_OF(runs); i++) {
        assert_contains(runs[i].out, "ideal");
        ck_assert_str_eq(runs[i].err, "");
    }
    assert_same_everywhere(path, runs[0]);
}

START_TEST(blocks_lose_updates_and_read_stale_data)
{
    assert_contains(warpstep("run", "tests/system/races/racy_block_sums.cu").out, "wrong");
    assert_contains(warpstep("run", "tests/system/races/racy_chain.cu").out, "wrong");
    assert_contains(warpstep("run", "tests/system/races/racy_missing_barrier.cu").out, "wrong");
}

#define RACY_COUNT                                                                         \
    "__global__ void add(int *n) { *n += 1; }\n"                                           \
    "int count() { int *n, h; cudaMalloc(&n, 4); cudaMemset(n, 0, 4); add<<<8, 1>>>(n);\n" \
    "cudaMemcpy(&h, n, 4, cudaMemcpyDeviceToHost); return h; }\n"

START_TEST(starting_again_reads_and_writes_nothing_twice)
{
    const char *path = scratch_file(
        "echo.cu", RACY_COUNT
        "int main(int, char **argv) { int a, b; scanf(\"%d\", &a); printf(\"%d\\n\", a);\n"
        "FILE *log = fopen(argv[1], \"a\"); fputs(\"once\", log); fclose(log);\n"
        "int n = count(); scanf(\"%d\", &b); printf(\"%d %d\\n\", n, b); return 3; }\n");
    const char *log = scratch_path("log");
    Finished run = run_warpstep("4 5", (const char *[]){"run", path, "--", log, NULL});
    assert_status(run, 3);
    ck_assert_str_eq(run.out, "4\n1 5\n");
    ck_assert_str_eq(read_whole(log), "once");
}

/* Too much has been read to keep it all, so the launch that raises the suspicion is past help. */
START_TEST(after_a_huge_input_the_next_launch_collides)
{
    const char *path = scratch_file(
        "huge.cu", RACY_COUNT
        "char block[1 << 20];\n"
        "int main(int, char **argv) { FILE *file = fopen(argv[1], \"w+\");\n"
        "fwrite(block, 1, sizeof block, file);\n"
        "for (int i = 0; i < 40; i++) rewind(file), fread(block, 1, sizeof block, file);\n"
        "count(); printf(\"%d\\n\", count()); }\n");
    Finished run = warpstep("run", path, "--", scratch_path("input"));
    ck_assert_str_eq(run.out, "1\n");
    assert_contains(run.err, "data race");
}

START_TEST(a_long_launch_after_small_ones_is_not_timed)
{
    const char *path = scratch_file(
        "long.cu",
        "__global__ void greet() { printf(\"%d\\n\", blockIdx.x); }\n"
        "__global__ void spin(float *x) { for (int i = 0; i < 30000; i++) x[threadIdx.x] += i; }\n"
        "int main() { float *x; cudaMalloc(&x, 4096); greet<<<2, 1>>>(); cudaDeviceSynchronize();\n"
        "spin<<<1, 1024>>>(x); cudaDeviceSynchronize(); printf(\"%d\\n\", clock() > 0); }\n");
    Finished run = warpstep("run", path, "--fast");
    ck_assert_str_eq(run.out, "0\n1\n1\n");
    assert_contains(run.err, "the times are estimates");
}

START_TEST(the_host_sees_a_running_kernel_as_under_profile)
{
    const char *path = scratch_file(
        "peek.cu",
        "__managed__ int n;\n"
        "__global__ void add() { for (int i = 0; i < 200; i++) atomicAdd(&n, 1); }\n"
        "int main() { add<<<4, 32>>>(); for (int i = 0; i < 20; i++) {\n"
        "for (volatile int j = 0; j < 3000; j++) {} printf(\"%d \", *(volatile int *)&n); }\n"
        "cudaDeviceSynchronize(); puts(\"\"); }\n");
    assert_same_everywhere(path, warpstep("run", path));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_small_racy_program_prints_what_the_full_model_gives, 0,
                        RACY_PROGRAMS);
    tcase_add_loop_test(tests, a_race_late_in_a_large_program_goes_wrong, 0, RACY_PROGRAMS);
    tcase_add_loop_test(tests, a_correct_program_gets_no_warning, 0, RIGHT_PROGRAMS);
    tcase_add_test(tests, blocks_lose_updates_and_read_stale_data);
    tcase_add_test(tests, starting_again_reads_and_writes_nothing_twice);
    tcase_add_test(tests, after_a_huge_input_the_next_launch_collides);
    tcase_add_test(tests, the_host_sees_a_running_kernel_as_under_profile);
    tcase_add_test(tests, a_long_launch_after_small_ones_is_not_timed);
}
