/* The host's calls, the diagram of the link and the names on the timeline. */
#include "support/showing.h"
#include "support/suite.h"
#include "view/query/traffic.h"

static Showing showing;

static const Activity *activity(int index)
{
    return &history_outcome(showing.scene.history)->activities.items[index];
}

static LinkTraffic traffic_at(Cycle cycle)
{
    showing_seek(&showing, cycle);
    return traffic_of(context_of(&showing.scene));
}

START_TEST(the_call_that_the_host_is_in_is_marked)
{
    showing_open(&showing, "round trip");
    showing_seek(&showing, activity(0)->moving);
    assert_contains(showing_draw(&showing, "calls", 80, 6), "▸ cudaMemcpy(out, host, 256 << 10,");
    showing_seek(&showing, activity(1)->called);
    assert_contains(showing_draw(&showing, "calls", 80, 2), "▸ gather<<<16, 256>>>(");
    assert_contains(showing_draw(&showing, "calls", 80, 2), "line 4 of 5");
    showing_seek_end(&showing);
    assert_lacks(showing_draw(&showing, "calls", 80, 6), "▸");
    showing_close(&showing);
}

START_TEST(the_host_waits_in_its_synchronize)
{
    showing_open(&showing, "streams");
    showing_seek(&showing, activity(8)->moving);
    assert_contains(showing_draw(&showing, "calls", 80, 4), "▸ cudaDeviceSynchronize();");
    showing_close(&showing);
}

START_TEST(a_long_call_keeps_its_stream)
{
    showing_open(&showing, "streams");
    assert_contains(showing_draw(&showing, "calls", 60, 16), "1 << 20, …, stream3);");
    showing_close(&showing);
}

START_TEST(a_question_shows_the_calls_and_no_traffic)
{
    showing_open(&showing, "round trip");
    showing_seek(&showing, activity(0)->end - 1);
    showing.scene.hide_outcome = true;
    assert_contains(showing_draw(&showing, "calls", 80, 4), "  cudaMemcpy(out, host,");
    assert_lacks(showing_draw(&showing, "links", 80, 20), "●");
    assert_lacks(showing_draw(&showing, "links", 80, 20), "KiB");
    assert_lacks(showing_draw(&showing, "links", 80, 20), "pinned");
    showing_close(&showing);
}

START_TEST(pageable_bytes_stop_in_the_pinned_buffer)
{
    enum { BYTES = 256 << 10 };
    showing_open(&showing, "round trip");
    const Activity up = *activity(0), down = *activity(2);
    LinkLane lane = traffic_at((up.staging_start + up.staging_end) / 2).lanes[0];
    ck_assert_double_eq_tol(lane.unsent, BYTES / 2.0, BYTES / 100.0);
    ck_assert_double_eq_tol(lane.staged, BYTES / 2.0, BYTES / 100.0);
    ck_assert(lane.is_staging && lane.load == 0 && lane.arrived == 0);
    assert_contains(showing_draw(&showing, "links", 80, 20), "pinned buffer");
    ck_assert_double_eq(traffic_at(up.moving).lanes[1].unsent, 0);
    ck_assert_double_eq(traffic_at(up.end).lanes[0].arrived, BYTES);

    /* On the way back, the link is done before the CPU is. */
    lane = traffic_at((down.staging_start + down.staging_end) / 2).lanes[1];
    ck_assert_double_eq_tol(lane.arrived, BYTES / 2.0, BYTES / 100.0);
    ck_assert(lane.is_staging && lane.load == 0 && lane.unsent == 0);
    assert_lacks(showing_narrate(&showing, "links"), "crossing");
    showing_close(&showing);
}

START_TEST(the_link_starts_with_a_whole_chunk)
{
    enum { HIDDEN_COPY = 6 }; /* A sends 4 MiB of pageable memory. */
    Diagnostics diagnostics = {0};
    showing = (Showing){.lesson = lesson_load("pcie", NULL, &diagnostics)};
    showing.stage = lesson_stage(showing.lesson, HIDDEN_COPY, &(StageOptions){0}, &diagnostics);
    showing.scene = (Scene){.history = showing.stage->racers[0].history, .warp = NONE};
    diagnostics_free(&diagnostics);
    LinkLane lane = traffic_at(activity(0)->moving).lanes[0];
    ck_assert_double_eq(lane.staged, 1 << 20);
    ck_assert_double_eq(lane.unsent, 3 << 20);
    showing_close(&showing);
}

START_TEST(a_selected_copy_is_no_followed_lane)
{
    showing_open(&showing, "round trip");
    showing_seek_end(&showing);
    showing.scene.activity = 0;
    assert_contains(showing_draw(&showing, "links", 120, 20), "█ selected");
    assert_lacks(showing_draw(&showing, "links", 120, 20), "followed");
    showing_close(&showing);
}

START_TEST(a_pinned_copy_is_a_command_a_set_up_and_packets)
{
    showing_open(&showing, "one small copy");
    const Activity copy = *activity(0);
    ck_assert_int_eq(traffic_at(copy.start - 1).message, CROSSING_COMMAND);
    assert_contains(showing_draw(&showing, "links", 80, 20), "command ○▸");
    ck_assert_int_eq(traffic_at(copy.moving - 1).gpu.phase, PHASE_SET_UP);
    assert_lacks(showing_draw(&showing, "links", 80, 20), "●");

    /* The first packet has only just left. */
    showing_seek(&showing, copy.moving);
    assert_contains(showing_draw(&showing, "links", 80, 20), "●───────────────────");
    assert_contains(showing_narrate(&showing, "links"), "The first bytes of 4 KiB set out");
    ck_assert_int_eq(traffic_at(copy.returned - 1).message, CROSSING_REPLY);
    assert_contains(showing_draw(&showing, "links", 80, 20), "4 KiB here");
    assert_lacks(showing_draw(&showing, "links", 80, 20), "pinned buffer");
    showing_close(&showing);
}

START_TEST(a_brief_kernel_has_its_name_beside_it)
{
    showing_open(&showing, "round trip");
    showing_seek_end(&showing);
    assert_contains(showing_draw(&showing, "links", 80, 10), "█ gather");
    showing_close(&showing);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_call_that_the_host_is_in_is_marked);
    tcase_add_test(tests, the_host_waits_in_its_synchronize);
    tcase_add_test(tests, a_long_call_keeps_its_stream);
    tcase_add_test(tests, a_question_shows_the_calls_and_no_traffic);
    tcase_add_test(tests, pageable_bytes_stop_in_the_pinned_buffer);
    tcase_add_test(tests, the_link_starts_with_a_whole_chunk);
    tcase_add_test(tests, a_selected_copy_is_no_followed_lane);
    tcase_add_test(tests, a_pinned_copy_is_a_command_a_set_up_and_packets);
    tcase_add_test(tests, a_brief_kernel_has_its_name_beside_it);
}
