/* What a profile measures. */
#include "support/profiling.h"

START_TEST(a_fault_is_reported_along_with_what_ran_before)
{
    const char *path =
        profiled_program("data[i] = 1;", "kernel<<<1, 32>>>(data); kernel<<<1, 32>>>(0);");
    Finished run = warpstep("profile", path, "--json");
    assert_status(run, 1);
    assert_contains(run.err, "slow.cu:2:");
    assert_contains(run.out, "\"fault\"");
    ck_assert_int_eq(json_number_at(run.out, "global_store_sectors"), 4);
    assert_status(warpstep("profile", path), 1);
}

START_TEST(a_sample_comes_close_and_says_that_it_is_one)
{
    const char *path =
        profiled_program("float x = data[i];\nfor (int k = 0; k < 500; k++) x = x * x + 1;\n"
                         "data[i] = x;",
                         "kernel<<<800, 256>>>(data);");
    const char *full = warpstep("profile", path, "--gpu", "classroom", "--json").out;
    const char *part = warpstep("profile", path, "--gpu", "classroom", "--json", "--sample").out;
    assert_contains(part, "\"estimated\": true");
    ck_assert_double_eq_tol(json_number_at(part, "cycles") / json_number_at(full, "cycles"), 1,
                            0.02);
    ck_assert_double_eq(json_number_at(part, "global_load_sectors"),
                        json_number_at(full, "global_load_sectors"));
}

START_TEST(atomics_are_counted_by_memory_and_as_no_load_or_store)
{
    const char *path = profiled_program("__shared__ float tile[1024];\n"
                                        "atomicExch(&tile[threadIdx.x * 4], 1.0f);\n"
                                        "atomicAdd(&data[threadIdx.x / 2 * 8], 1.0f);",
                                        "kernel<<<1, 32>>>(data);");
    static const struct {
        const char *key;
        int count;
    } counters[] = {
        {"global_atomic_requests", 1},
        {"global_atomic_sectors", 16},
        {"global_atomic_ideal_sectors", 2},
        {"global_atomic_bytes", 64},
        {"global_atomic_passes", 2},
        {"shared_atomic_requests", 1},
        {"shared_atomic_wavefronts", 4},
        {"shared_atomic_ideal_wavefronts", 1},
        {"atomic_requests", 2},
        {"atomic_passes", 6},
        {"global_store_sectors", 0},
        {"shared_bank_conflicts", 0},
    };
    const char *json = warpstep("profile", path, "--json").out;
    for (int i = 0; i < COUNT_OF(counters); i++)
        ck_assert_msg(json_number_at(json, counters[i].key) == counters[i].count, "%s",
                      counters[i].key);
    const char *text = warpstep("profile", path).out;
    assert_contains(text, "Global atomics  1 request, 16 sectors: 8");
    assert_contains(text, "8× sectors");
    assert_contains(text, "Shared atomics  1 request, 4 passes (wavefronts): 4");
}

START_TEST(lanes_of_one_access_are_counted_each_in_its_memory)
{
    const char *path = profiled_program(
        "__shared__ float tile[1024];\n"
        "*(threadIdx.x % 4 ? data + threadIdx.x * 8 : tile + threadIdx.x * 32) = 1;\n"
        "if (data[0] == 5) data[0] = tile[0];",
        "kernel<<<1, 32>>>(data);");
    const char *json = warpstep("profile", path, "--json").out;
    ck_assert_int_eq(json_number_at(json, "global_store_sectors"), 24);
    ck_assert_int_eq(json_number_at(json, "shared_store_wavefronts"), 8);
}

START_TEST(every_bundled_machine_runs_a_kernel)
{
    const char *path =
        profiled_program("data[i] = sqrtf(data[i]) + 1;", "kernel<<<3, 1024>>>(data);");
    Paths machines = find_files("assets/gpus/*.lua");
    array_each (machine, &machines) {
        Finished run = warpstep("profile", path, "--gpu", *machine, "--json");
        assert_status(run, 0);
        ck_assert_int_eq(json_number_at(run.out, "global_load_bytes"), 3 * 1024 * 4);
    }
}

START_TEST(a_launch_of_over_five_seconds_is_stopped)
{
    const char *slow = scratch_file(
        "slow.lua", "return { base = 'classroom', clock_mhz = 1, dram = { latency = 10000 } }");
    const char *body = "for (int k = 0; k < TRIPS; k++) t = data[t + k * 32];\ndata[0] = t;";
    const char *path = profiled_program(body, "kernel<<<1, 1>>>(data);");
    assert_status(warpstep("profile", path, "--gpu", slow, "-DTRIPS=490"), 0);
    Finished run = warpstep("profile", path, "--gpu", slow, "-DTRIPS=510");
    assert_status(run, 1);
    assert_contains(run.err, "slow.cu:2:");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_fault_is_reported_along_with_what_ran_before);
    tcase_add_test(tests, a_sample_comes_close_and_says_that_it_is_one);
    tcase_add_test(tests, atomics_are_counted_by_memory_and_as_no_load_or_store);
    tcase_add_test(tests, lanes_of_one_access_are_counted_each_in_its_memory);
    tcase_add_test(tests, every_bundled_machine_runs_a_kernel);
    tcase_add_test(tests, a_launch_of_over_five_seconds_is_stopped);
}
