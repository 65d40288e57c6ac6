/* Runs self-checking kernels with both drivers and on unusual machines. */
#include "compiler/compiler.h"
#include "gpu/fast/fast.h"
#include "lesson/lua/machines.h"
#include "support/command.h"
#include "support/suite.h"

static const char *machine_with(const char *fields)
{
    char *text = string_format("return { base = 'classroom', %s }\n", fields);
    const char *path = scratch_file("machine.lua", text);
    free(text);
    return path;
}

static void assert_passes(const char *path, Finished finished)
{
    ck_assert_msg(finished.status == 0 && !strstr(finished.err, "error"), "%s:\n%.2000s", path,
                  finished.err);
}

START_TEST(kernels_pass_their_own_checks)
{
    Paths paths = find_files("tests/gpu/kernels/*.cu");
    array_each (path, &paths)
        assert_passes(*path, _i == 0   ? warpstep("run", *path)
                             : _i == 1 ? warpstep("run", "-O0", *path)
                                       : warpstep("profile", "--gpu", "classroom", *path));
}
END_TEST

START_TEST(any_warp_width_gives_the_same_results)
{
    static const char *const paths[] = {
        "tests/gpu/kernels/divergent_calls.cu", "tests/gpu/kernels/lock_in_a_function.cu",
        "tests/gpu/kernels/pages_and_strides.cu", "tests/gpu/kernels/last_block_sums.cu",
        "tests/gpu/kernels/address_shapes.cu"};
    char *fields =
        string_format("warp_size = %d, max_warps_per_sm = %d, max_threads_per_block = 128",
                      1 << 2 * _i, 128 >> 2 * _i);
    const char *machine = machine_with(fields);
    for (int i = 0; i < COUNT_OF(paths); i++) {
        assert_passes(paths[i], warpstep("run", "--gpu", machine, paths[i]));
        assert_status(warpstep("sanitize", "--gpu", machine, paths[i]), 0);
    }
    free(fields);
}
END_TEST

START_TEST(lanes_of_an_older_gpu_deadlock_on_a_lock)
{
    const char *machine = machine_with("independent_lanes = false");
    Finished finished = warpstep(_i ? "profile" : "run", "--gpu", machine,
                                 "tests/gpu/kernels/lock_in_a_function.cu");
    assert_contains(finished.err, "lock_in_a_function.cu:5:");
    assert_contains(finished.err, "waits in this loop for");
}
END_TEST

START_TEST(blocks_beyond_the_resident_ones_cannot_be_waited_for)
{
    const char *machine = machine_with("sms = 1, max_blocks_per_sm = 3");
    assert_contains(warpstep(_i ? "profile" : "run", "--gpu", machine,
                             "tests/gpu/kernels/blocks_wait_for_later_blocks.cu")
                        .err,
                    "a block that cannot start");
}
END_TEST

START_TEST(optimised_code_names_the_stray_index)
{
    Finished finished = warpstep("run", "tests/hardware/faults/oob_missing_bounds_check.cu");
    assert_contains(finished.err, "oob_missing_bounds_check.cu:6:");
    assert_contains(finished.err, "thread 232 of block 3 writes out[i] at index 1000");
    assert_contains(finished.err, "The grid has 1024 threads");
}
END_TEST

static const char busy_kernel[] = "__device__ int total, lock;\n"
                                  "__global__ void busy() {\n"
                                  "    __shared__ int tile[64];\n"
                                  "    for (int i = 0; i < 2000 + threadIdx.x; i++)\n"
                                  "        tile[threadIdx.x] = i;\n"
                                  "    __syncthreads();\n"
                                  "    while (atomicCAS(&lock, 0, 1)) {}\n"
                                  "    *(volatile int *)&total += tile[63 - threadIdx.x];\n"
                                  "    atomicExch(&lock, 0);\n"
                                  "}\n";

START_TEST(the_state_does_not_depend_on_how_a_run_is_cut)
{
    Diagnostics diagnostics = {0};
    Machine machine;
    ck_assert(machine_load("classroom", &machine, &diagnostics));
    Program *program =
        compile(&(CompileOptions){.path = "busy.cu", .text = busy_kernel, .kernels_only = true},
                &diagnostics);
    ck_assert_ptr_nonnull(program);
    Heap *heap = heap_new();
    Executor *executor =
        executor_new(heap, program, &machine.gpu, memory_new(heap, program, 1, false), 0);
    Launch launch = {
        0, &program->functions.items[program_find_kernel(program, "busy")], {3, 1, 1}, {64, 1, 1}};
    FastRun *run = fast_run_new(executor, &launch, 0, 3);
    Snapshot *start = heap_snapshot(heap, NULL);

    ck_assert_int_eq(fast_run_advance(run, INT64_MAX), FAST_FINISHED);
    uint64_t whole = heap_digest(heap);
    heap_restore(heap, start);
    int pauses = 0;
    while (fast_run_advance(run, 1) == FAST_PAUSED)
        pauses++;
    ck_assert_int_gt(pauses, 10);
    ck_assert_uint_eq(heap_digest(heap), whole);

    snapshot_free(heap, start);
    heap_free(heap);
    program_free(program);
    diagnostics_free(&diagnostics);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, kernels_pass_their_own_checks, 0, 3);
    tcase_add_loop_test(tests, any_warp_width_gives_the_same_results, 0, 4);
    tcase_add_loop_test(tests, lanes_of_an_older_gpu_deadlock_on_a_lock, 0, 2);
    tcase_add_loop_test(tests, blocks_beyond_the_resident_ones_cannot_be_waited_for, 0, 2);
    tcase_add_test(tests, optimised_code_names_the_stray_index);
    tcase_add_test(tests, the_state_does_not_depend_on_how_a_run_is_cut);
}
