/* `warpstep occupancy`, as a user meets it. */
#include "support/profiling.h"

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
    ck_assert_int_eq(json_number_at(run.out, "blocks_per_sm"), 0);
    assert_contains(run.out, row[3]);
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
    tcase_add_test(tests, occupancy_names_its_limit);
    tcase_add_loop_test(tests, occupancy_says_why_nothing_fits, 0, 5);
    tcase_add_loop_test(tests, an_impossible_machine_is_refused_by_name, 0, 6);
}
