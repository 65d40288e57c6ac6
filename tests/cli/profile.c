/* `warpstep profile` and `warpstep occupancy`, as a user meets them. */
#include "support/command.h"
#include "support/suite.h"

#include "base/text.h"

#include <stdio.h>

/* Writes a program that launches `kernel(float *data)`, whose body starts on line 2. */
static const char *program(const char *body, const char *launch)
{
    char *text = string_format("__global__ void kernel(float *data) { int t = threadIdx.x, "
                               "i = blockIdx.x * blockDim.x + t;\n%s\n}\n"
                               "int main() { float *data; cudaMalloc(&data, 4 << 20);\n%s\n"
                               "cudaDeviceSynchronize(); printf(\"done\\n\"); }\n",
                               body, launch);
    const char *path = scratch_file("slow.cu", text);
    free(text);
    return path;
}

static double number_at(const char *json, const char *key)
{
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%s\":", key);
    assert_contains(json, quoted);
    return strtod(strstr(json, quoted) + strlen(quoted), NULL);
}

static const struct {
    const char *body, *launch, *lesson;
    int line;
} mistakes[] = {
    {"data[i * 32] = data[i * 32] + 1;", "kernel<<<16, 256>>>(data);", "coalescing", 2},
    {"__shared__ float tile[8192];\ntile[t * 32] = t; __syncthreads(); data[i] = tile[8160 - t * "
     "32];",
     "kernel<<<16, 256>>>(data);", "bank-conflicts", 3},
    {"float x = i;\nif (t % 32 == 0) for (int k = 0; k < 200; k++) x = x * x + 1;\ndata[i] = x;",
     "kernel<<<16, 256>>>(data);", "divergence", 3},
    {"float own[32] = {};\nfor (int k = 0; k < 64; k++) own[(k + t) % 32] += k;\ndata[i] = own[t % "
     "7];",
     "kernel<<<16, 256>>>(data);", "local-memory", 3},
    {"atomicAdd(&data[0], 1.0f);", "kernel<<<64, 256>>>(data);", "reduction", 2},
    {"for (int k = 0; k < 64; k++) data[k * 256 + t] += 1;", "kernel<<<1, 256>>>(data);", "sm", 5},
    {"data[i] += 1;", "kernel<<<256, 32>>>(data);", "occupancy-limits", 5},
    {"", "cudaMemcpy(data, calloc(4, 1 << 20), 4 << 20, cudaMemcpyHostToDevice);", "pcie", 5},
};

START_TEST(the_first_advice_names_the_line_and_its_lesson)
{
    Finished run = warpstep("profile", program(mistakes[_i].body, mistakes[_i].launch), "--gpu",
                            "classroom", "--json");
    assert_status(run, 0);
    const char *advice = strstr(run.out, "\"advice\"");
    char lesson[32] = "";
    assert_contains(advice, "\"lesson\"");
    sscanf(strstr(advice, "\"lesson\""), "\"lesson\": \"%31[^\"]", lesson);
    ck_assert_msg(string_equal(lesson, mistakes[_i].lesson), "%.1000s", advice);
    ck_assert_int_eq(number_at(advice, "line"), mistakes[_i].line);
}

/* With words from each piece of advice, in order. */
static const struct {
    const char *launch, *advice[3];
} classics[] = {
    {"tree<MODULO><<<N / BLOCK, BLOCK>>>(in, out)", {"`%` by a", "shuffles", "5.43 of 32 lanes"}},
    {"tree<STRIDED><<<N / BLOCK, BLOCK>>>(in, out)", {"Bank conflicts", "shuffles"}},
    {"tree<SEQUENTIAL><<<N / BLOCK, BLOCK>>>(in, out)", {"shuffles"}},
    {"shuffles<<<96, BLOCK>>>(in, out)"},
    {"atomic_sum<<<N / BLOCK, BLOCK>>>(in, out)", {"32 lanes of a warp take turns"}},
    {"transpose<<<PLANE, dim3(32, 8)>>>(in, out)", {"`out[x * SIDE + y + j]` a warp touches 32"}},
    {"transpose_tiles<0><<<PLANE, dim3(32, 8)>>>(in, out)", {"into 32 passes (wavefronts)"}},
    {"transpose_tiles<1><<<PLANE, dim3(32, 8)>>>(in, out)"},
    {"matmul<true><<<dim3(12, 12), dim3(16, 16)>>>(in, out, 192)", {"`a[row * n + k]`", "a tile"}},
    {"matmul<false><<<dim3(12, 12), dim3(16, 16)>>>(in, out, 192)", {"a tile"}},
    {"matmul_tiles<<<dim3(12, 12), dim3(16, 16)>>>(in, out, 192)", {"several results"}},
    {"histogram<<<N / BLOCK, BLOCK>>>(in, (unsigned *)out)", {"gather its part"}},
    {"histogram_private<<<N / BLOCK, BLOCK>>>(in, (unsigned *)out)", {"fewer blocks"}},
    {"stencil<1><<<N / BLOCK, BLOCK>>>(in, out)"},
    {"stencil<8><<<N / BLOCK, BLOCK>>>(in, out)", {"a tile"}},
    {"five_points<<<dim3(32, 32), dim3(16, 16)>>>(in, out)"},
    {"add<<<N / BLOCK, BLOCK>>>(in, out)"},
    {"add_atomically<<<N / BLOCK, BLOCK>>>(in, out)"},
    {"rows_times_vector<<<N / 32 / 128, 128>>>(in, out)", {"`in[row * 32 + k]`"}},
};

START_TEST(a_classic_kernel_gets_its_textbook_advice_and_no_other)
{
    char launch[128];
    snprintf(launch, sizeof launch, "-DLAUNCH=%s", classics[_i].launch);
    const char *machine = scratch_file("small.lua", "return { base = 'h100', sms = 18 }");
    Finished run = warpstep("profile", "tests/cli/classics.cu", launch, "--gpu", machine, "--json");
    assert_status(run, 0);
    const char *advice = strstr(run.out, "\"advice\""), *rest = advice;
    int count = 0;
    for (; count < 3 && classics[_i].advice[count]; count++) {
        rest = strstr(rest + 1, classics[_i].advice[count]);
        ck_assert_msg(rest, "%s: %.1500s", launch, advice);
    }
    ck_assert_msg(occurrences(advice, "\"lesson\"") == count, "%s: %.1500s", launch, advice);
}

START_TEST(the_report_sets_launches_side_by_side_in_80_columns)
{
    const char *path =
        program("data[i * 8] *= 2;", "kernel<<<4, 64>>>(data);\n"
                                     "for (int k = 0; k < 9; k++) kernel<<<8, 64>>>(data);");
    Finished run = warpstep("profile", path, "--ascii", "--cold");
    assert_status(run, 0);
    ck_assert(string_starts_with(run.out, "done\n"));
    const char *parts[] = {"Launches",          "x9",       "8x the ideal", "long_scoreboard",
                           "data[i * 8] *= 2;", "Roofline", "slow.cu:2",    "warpstep coalescing"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        assert_contains(run.out, parts[i]);
    assert_lacks(run.out, "?");
    for (const char *line = run.out; *line; line = strchr(line, '\n') + 1)
        ck_assert_int_le(strchr(line, '\n') - line, 80);
}

START_TEST(a_fault_is_reported_along_with_what_ran_before)
{
    const char *path = program("data[i] = 1;", "kernel<<<1, 32>>>(data); kernel<<<1, 32>>>(0);");
    Finished run = warpstep("profile", path, "--json");
    assert_status(run, 1);
    assert_contains(run.err, "slow.cu:2:");
    assert_contains(run.out, "\"fault\"");
    ck_assert_int_eq(number_at(run.out, "global_store_sectors"), 4);
    assert_status(warpstep("profile", path), 1);
}

START_TEST(the_report_accounts_for_each_length_of_a_launch)
{
    enum { H100_MHZ = 1980 };
    const char *path = program("data[i] = 1;", "kernel<<<1, 32>>>(data);");
    const char *launch = strstr(warpstep("profile", path, "--json").out, "\"launches\"");
    int busy = (int)number_at(launch, "cycles");
    int rest = (int)(number_at(launch, "microseconds") * H100_MHZ + 0.5) - busy;
    char cycles[64], whole[64];
    snprintf(cycles, sizeof cycles, "%d on the busiest SM, %d more", busy, rest);
    snprintf(whole, sizeof whole, "With set-up     %.3g µs",
             number_at(launch, "end_us") - number_at(launch, "start_us"));
    const char *report = warpstep("profile", path).out;
    assert_contains(report, cycles);
    assert_contains(report, whole);
}

START_TEST(the_timeline_is_json_with_a_bar_for_each_launch)
{
    const char *path = program("data[i] = 1;", "kernel<<<1, 32>>>(data);");
    const char *timeline = scratch_path("timeline.json");
    assert_status(warpstep("profile", path, "--trace", timeline), 0);
    assert_contains(read_whole(timeline), "\"traceEvents\"");
    assert_contains(read_whole(timeline), "\"kernel\"");
    Finished run = warpstep("profile", path, "--trace", scratch_path("missing/timeline.json"));
    assert_status(run, 2);
    assert_contains(run.err, "could not be written");
}

START_TEST(a_sample_comes_close_and_says_that_it_is_one)
{
    const char *path = program("float x = data[i];\nfor (int k = 0; k < 500; k++) x = x * x + 1;\n"
                               "data[i] = x;",
                               "kernel<<<800, 256>>>(data);");
    const char *full = warpstep("profile", path, "--gpu", "classroom", "--json").out;
    const char *part = warpstep("profile", path, "--gpu", "classroom", "--json", "--sample").out;
    assert_contains(part, "\"estimated\": true");
    ck_assert_double_eq_tol(number_at(part, "cycles") / number_at(full, "cycles"), 1, 0.02);
    ck_assert_double_eq(number_at(part, "global_load_sectors"),
                        number_at(full, "global_load_sectors"));
}

START_TEST(occupancy_names_its_limit)
{
    Finished run = warpstep("occupancy", "--threads", "256", "--registers", "40", "--ascii");
    assert_status(run, 0);
    assert_contains(run.out, "6 blocks");
    assert_contains(strstr(run.out, "  registers  "), "6 < limit");
    assert_contains(run.out, "Occupancy against block size");
    assert_status(warpstep("occupancy", "--threads", "0"), 2);
}

START_TEST(occupancy_says_why_nothing_fits)
{
    static const char *const cases[][4] = {
        {"1025", "32", "0", "at most 1024 threads"},
        {"1024", "65", "0", "room for 28 such warps"},
        {"32", "256", "0", "at most 255 registers"},
        {"32", "32", "232449", "at most 232448 bytes"},
        {"2147483647", "2147483647", "2147483647", "at most 1024 threads"},
    };
    const char *const *row = cases[_i];
    Finished run = warpstep("occupancy", "--threads", row[0], "--registers", row[1], "--shared",
                            row[2], "--json");
    assert_status(run, 0);
    ck_assert_int_eq(number_at(run.out, "blocks_per_sm"), 0);
    assert_contains(run.out, row[3]);
}

START_TEST(every_bundled_machine_runs_a_kernel)
{
    const char *path = program("data[i] = sqrtf(data[i]) + 1;", "kernel<<<3, 1024>>>(data);");
    Paths machines = find_files("assets/gpus/*.lua");
    array_each (machine, &machines) {
        Finished run = warpstep("profile", path, "--gpu", *machine, "--json");
        assert_status(run, 0);
        ck_assert_int_eq(number_at(run.out, "global_load_bytes"), 3 * 1024 * 4);
    }
}

START_TEST(masks_and_ballots_cover_a_warp_of_64)
{
    const char *path =
        program("unsigned long long odd = __ballot_sync(0xffffffff, t % 2), low = 0;\n"
                "if (t < 32) low = __ballot_sync(0xffffffff, 1);\n"
                "if (t == 0) printf(\"%llx %llx\\n\", odd, low);",
                "kernel<<<1, 64>>>(data);");
    assert_contains(warpstep("run", path, "--gpu", "mi100").out, "aaaaaaaaaaaaaaaa ffffffff\n");
    ck_assert_str_eq(warpstep("run", path).out, "aaaaaaaa ffffffff\ndone\n");
}

START_TEST(a_launch_of_over_five_seconds_is_stopped)
{
    const char *slow = scratch_file(
        "slow.lua", "return { base = 'classroom', clock_mhz = 1, dram = { latency = 10000 } }");
    const char *body = "for (int k = 0; k < TRIPS; k++) t = data[t + k * 32];\ndata[0] = t;";
    const char *path = program(body, "kernel<<<1, 1>>>(data);");
    assert_status(warpstep("profile", path, "--gpu", slow, "-DTRIPS=490"), 0);
    Finished run = warpstep("profile", path, "--gpu", slow, "-DTRIPS=510");
    assert_status(run, 1);
    assert_contains(run.err, "slow.cu:2:");
}

START_TEST(an_impossible_machine_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {"warp_size = 24", "warp_size"},           {"sms = 257", "sms"},
        {"line_bytes = 512", "line_bytes"},        {"l1 = { bytes = 0 }", "l2.bytes"},
        {"l2 = { latency = 5000 }", "l2.latency"}, {"l1 = { bytes = 65536 }", "l1.holds_shared"},
    };
    char text[128];
    snprintf(text, sizeof text, "return { base = 'h100', %s }", cases[_i][0]);
    Finished run = warpstep("occupancy", "--threads", "32", "--gpu", scratch_file("odd.lua", text));
    assert_status(run, 2);
    assert_contains(run.err, cases[_i][1]);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_first_advice_names_the_line_and_its_lesson, 0,
                        COUNT_OF(mistakes));
    tcase_add_loop_test(tests, a_classic_kernel_gets_its_textbook_advice_and_no_other, 0,
                        COUNT_OF(classics));
    tcase_add_test(tests, the_report_sets_launches_side_by_side_in_80_columns);
    tcase_add_test(tests, a_fault_is_reported_along_with_what_ran_before);
    tcase_add_test(tests, the_report_accounts_for_each_length_of_a_launch);
    tcase_add_test(tests, the_timeline_is_json_with_a_bar_for_each_launch);
    tcase_add_test(tests, a_sample_comes_close_and_says_that_it_is_one);
    tcase_add_test(tests, occupancy_names_its_limit);
    tcase_add_loop_test(tests, occupancy_says_why_nothing_fits, 0, 5);
    tcase_add_test(tests, every_bundled_machine_runs_a_kernel);
    tcase_add_test(tests, masks_and_ballots_cover_a_warp_of_64);
    tcase_add_test(tests, a_launch_of_over_five_seconds_is_stopped);
    tcase_add_loop_test(tests, an_impossible_machine_is_refused_by_name, 0, 6);
}
