/* Estimated times. Each program in times/ prints a time on each line, and all must be within a
 * quarter of what the full model gives. */
#include "support/command.h"
#include "support/suite.h"

enum { PROGRAMS = 8 };

static void assert_same_times(Finished run, const char *full, const char *path, const char *machine)
{
    assert_status(run, 0);
    assert_contains(run.err, "the times are estimates");
    const char *ours = run.out;
    ck_assert_msg(*ours, "%s printed nothing", path);
    for (int line = 1; *ours; line++) {
        char *after_ours, *after_full;
        double ratio = strtod(ours, &after_ours) / strtod(full, &after_full);
        ck_assert_msg(ratio > 0.75 && ratio < 1.25, "%s on %s: time %d is %.2f times the model's",
                      path, machine, line, ratio);
        ours = after_ours + 1;
        full = after_full + 1;
    }
}

static void assert_close(const char *path, const char *machine)
{
    assert_same_times(warpstep("run", path, "--gpu", machine, "--fast"),
                      warpstep("profile", path, "--gpu", machine).out, path, machine);
}

START_TEST(estimates_are_close_to_the_full_model)
{
    Paths programs = find_files("tests/system/times/*.cu");
    ck_assert_int_eq(programs.count, PROGRAMS);
    assert_close(programs.items[_i], "t4");
}

START_TEST(so_they_are_on_every_kind_of_machine)
{
    const char *machines[] = {"h100", "mi100", "classroom", "cpu"};
    assert_close("tests/system/times/conflicts.cu", machines[_i]);
}

START_TEST(faults_overlap_on_an_out_of_order_core)
{
    assert_close("tests/system/times/faults.cu", "cpu");
}

START_TEST(without_a_shared_cache_misses_go_to_dram)
{
    assert_close(
        "tests/system/times/cache.cu",
        scratch_file("bare.lua", "return { base = 't4', name = 'bare', l2 = { bytes = 0 } }"));
}

START_TEST(so_they_are_under_the_sanitizer)
{
    const char *path = "tests/system/times/conflicts.cu";
    assert_same_times(warpstep("sanitize", path, "--gpu", "t4"),
                      warpstep("profile", path, "--gpu", "t4", "-O0").out, path, "t4");
}

/* Floats round by the order of their adds, and tickets show the order of the warps. */
START_TEST(a_sample_changes_no_result)
{
    const char *path = scratch_file(
        "order.cu",
        "__managed__ float sum; __managed__ unsigned tickets, hash;\n"
        "__global__ void add() { for (int i = 0; i < 300 + blockIdx.x % 3 * 900; i++)\n"
        "    if ((i + threadIdx.x) % 37 == 0) atomicAdd(&sum, 1.0f / (1 + i + blockIdx.x));\n"
        "  atomicAdd(&hash, atomicAdd(&tickets, 1) * (blockIdx.x + threadIdx.x)); }\n"
        "int main() { add<<<150, 96>>>(); cudaDeviceSynchronize();\n"
        "  printf(\"%a %u\\n\", sum, hash); return TIME < 0; }\n");
    Finished sampled = warpstep("run", path, "-DTIME=clock()");
    assert_contains(sampled.err, "the times are estimates");
    ck_assert_str_eq(sampled.out, warpstep("run", path, "-DTIME=0").out);
}

START_TEST(endless_contention_is_not_timed_to_its_end)
{
    const char *path = scratch_file(
        "retry.cu",
        "__managed__ int total;\n"
        "__global__ void count() { int seen = total, was;\n"
        "  do was = seen, seen = atomicCAS(&total, was, was + 1); while (seen != was); }\n"
        "int main() { count<<<6000, 2>>>(); cudaDeviceSynchronize();\n"
        "  printf(\"%d %d\\n\", total, clock() > 0); }\n");
    Finished run = warpstep("run", path, "--fast", "--gpu", "t4");
    ck_assert_str_eq(run.out, "12000 1\n");
    assert_contains(run.err, "times that include count are only lower bounds");
    assert_contains(run.err, "the times are estimates");
}

START_TEST(only_a_loop_that_retries_one_address_is_timed)
{
    const char *path =
        scratch_file("claim.cu", "__managed__ int owners[40000];\n"
                                 "__global__ void claim() { int *at = &owners[blockIdx.x * 200];\n"
                                 "  while (atomicCAS(at, 0, 1) != 0) at += STEP; *at = STEP; }\n"
                                 "int main() { for (int i = 0; i < 120; i++) claim<<<2, 1>>>();\n"
                                 "  cudaDeviceSynchronize(); return clock() < 0; }\n");
    assert_contains(warpstep("run", path, "-DSTEP=1").err, "the times are estimates");
    ck_assert_str_eq(warpstep("run", path, "-DSTEP=0").err, "");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, estimates_are_close_to_the_full_model, 0, PROGRAMS);
    tcase_add_loop_test(tests, so_they_are_on_every_kind_of_machine, 0, 4);
    tcase_add_test(tests, so_they_are_under_the_sanitizer);
    tcase_add_test(tests, faults_overlap_on_an_out_of_order_core);
    tcase_add_test(tests, without_a_shared_cache_misses_go_to_dram);
    tcase_add_test(tests, only_a_loop_that_retries_one_address_is_timed);
    tcase_add_test(tests, a_sample_changes_no_result);
    tcase_add_test(tests, endless_contention_is_not_timed_to_its_end);
}
