/* The pace of an animation, and the sharing of the screen. */
#include "player/panes/layout.h"
#include "player/timeline/playback.h"
#include "support/suite.h"

static Cycle every_cycle(void *context, Cycle time)
{
    (void)context;
    return time + 1;
}

static Cycle waits_from_3_to_500(void *context, Cycle time)
{
    (void)context;
    return time >= 3 && time < 500 ? 500 : time + 1;
}

static int play_out(Playback *playback, Cycle *longest_skip)
{
    int total_ms = 0;
    while (playback->is_playing) {
        Cycle before = playback->time;
        int wait_ms = playback_wait_ms(playback);
        playback_tick(playback, wait_ms);
        total_ms += wait_ms;
        ck_assert_int_gt(playback->time, before);
        *longest_skip = MAXIMUM(*longest_skip, playback_skipping(playback));
    }
    playback_free(playback);
    return total_ms;
}

START_TEST(a_short_stretch_plays_at_four_cycles_a_second)
{
    Playback playback = {.length = 100};
    Cycle skip = 0;
    playback_play(&playback, 12, PACE_STORY, (Changes){every_cycle});
    ck_assert(!playback.is_hurried);
    ck_assert_int_eq(play_out(&playback, &skip), 3000);
    ck_assert_int_eq(playback.time, 12);
    ck_assert_int_eq(skip, 0);
}

START_TEST(no_stretch_drags)
{
    static const Cycle lengths[] = {50, 211, 213, 5000, INT64_C(1) << 50};
    for (Pace pace = PACE_STORY; pace <= PACE_EVEN; pace++) {
        Playback playback = {.length = lengths[_i]};
        Cycle skip = 0;
        playback_play(&playback, playback.length, pace, (Changes){every_cycle});
        ck_assert(playback.is_hurried);
        ck_assert_int_le(play_out(&playback, &skip), 8000);
        ck_assert_int_eq(playback.time, lengths[_i]);
    }
}

START_TEST(a_wait_is_skipped_in_sight)
{
    Playback playback = {.length = 502};
    Cycle skip = 0;
    playback_play(&playback, 502, PACE_STORY, (Changes){waits_from_3_to_500});
    ck_assert(!playback.is_hurried);
    ck_assert_int_le(play_out(&playback, &skip), 3000);
    ck_assert_int_eq(skip, 496);
}

static Heights measure(void *context, int tile, int width)
{
    (void)context, (void)width;
    return (Heights[]){{3, 6, 8}, {7, 11, 20}, {5, 9, 30}}[tile];
}

static TileLayout arranged(int width, int height)
{
    TileLayout layout = {{{RANK_WANTED}, {RANK_MAIN}, {RANK_EXTRA}}, 3, measure};
    layout_arrange(&layout, width, height);
    return layout;
}

START_TEST(the_main_picture_gets_room_first)
{
    TileLayout layout = arranged(80, 14);
    ck_assert_int_eq(layout.tiles[0].height, 3);
    ck_assert_int_eq(layout.tiles[1].top, 3);
    ck_assert_int_eq(layout.tiles[1].height, 11);
    ck_assert_int_eq(layout.tiles[2].height, 0);
    ck_assert(!layout.is_complete);
    ck_assert_int_eq(arranged(80, 9).tiles[0].height, 0);
}

START_TEST(a_wide_screen_gets_a_second_column)
{
    TileLayout layout = arranged(160, 30);
    ck_assert(layout.is_complete);
    ck_assert_int_eq(layout.tiles[1].left, 0);
    ck_assert_int_eq(layout.tiles[2].left + layout.tiles[2].width, 160);
    ck_assert_int_eq(layout.tiles[2].height, 30);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_short_stretch_plays_at_four_cycles_a_second);
    tcase_add_loop_test(tests, no_stretch_drags, 0, 5);
    tcase_add_test(tests, a_wait_is_skipped_in_sight);
    tcase_add_test(tests, the_main_picture_gets_room_first);
    tcase_add_test(tests, a_wide_screen_gets_a_second_column);
}
