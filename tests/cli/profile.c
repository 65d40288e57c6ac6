/* The report and the timeline of `warpstep profile`, as a user meets them. */
#include "support/profiling.h"

START_TEST(the_report_sets_launches_side_by_side_in_80_columns)
{
    const char *path = profiled_program("data[i * 8] *= 2;",
                                        "kernel<<<4, 64>>>(data);\n"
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

START_TEST(the_report_accounts_for_each_length_of_a_launch)
{
    enum { H100_MHZ = 1980 };
    const char *path = profiled_program("data[i] = 1;", "kernel<<<1, 32>>>(data);");
    const char *launch = strstr(warpstep("profile", path, "--json").out, "\"launches\"");
    int busy = (int)json_number_at(launch, "cycles");
    int rest = (int)(json_number_at(launch, "microseconds") * H100_MHZ + 0.5) - busy;
    char cycles[64], whole[64];
    snprintf(cycles, sizeof cycles, "%d on the busiest SM, %d more", busy, rest);
    snprintf(whole, sizeof whole, "With set-up     %.3g µs",
             json_number_at(launch, "end_us") - json_number_at(launch, "start_us"));
    const char *report = warpstep("profile", path).out;
    assert_contains(report, cycles);
    assert_contains(report, whole);
}

START_TEST(launches_at_one_place_of_the_roofline_share_a_label)
{
    const char *path = profiled_program("data[i] = data[i] * 2 + 1;",
                                        "kernel<<<4, 64>>>(data);\nkernel<<<4, 64>>>(data);");
    const char *report = warpstep("profile", path, "--ascii", "--cold").out;
    assert_contains(report, "FP32 66908 GFLOP/s");
    assert_contains(report, "@ 1,2");
}

START_TEST(the_timeline_is_json_with_a_bar_for_each_launch)
{
    const char *path = profiled_program("data[i] = 1;", "kernel<<<1, 32>>>(data);");
    const char *timeline = scratch_path("timeline.json");
    assert_status(warpstep("profile", path, "--trace", timeline), 0);
    assert_contains(read_whole(timeline), "\"traceEvents\"");
    assert_contains(read_whole(timeline), "\"kernel\"");
    Finished run = warpstep("profile", path, "--trace", scratch_path("missing/timeline.json"));
    assert_status(run, 2);
    assert_contains(run.err, "could not be written");
}

START_TEST(masks_and_ballots_cover_a_warp_of_64)
{
    const char *path =
        profiled_program("unsigned long long odd = __ballot_sync(0xffffffff, t % 2), low = 0;\n"
                         "if (t < 32) low = __ballot_sync(0xffffffff, 1);\n"
                         "if (t == 0) printf(\"%llx %llx\\n\", odd, low);",
                         "kernel<<<1, 64>>>(data);");
    assert_contains(warpstep("run", path, "--gpu", "mi100").out, "aaaaaaaaaaaaaaaa ffffffff\n");
    ck_assert_str_eq(warpstep("run", path).out, "aaaaaaaa ffffffff\ndone\n");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_report_sets_launches_side_by_side_in_80_columns);
    tcase_add_test(tests, the_report_accounts_for_each_length_of_a_launch);
    tcase_add_test(tests, launches_at_one_place_of_the_roofline_share_a_label);
    tcase_add_test(tests, the_timeline_is_json_with_a_bar_for_each_launch);
    tcase_add_test(tests, masks_and_ballots_cover_a_warp_of_64);
}
