/* Keys while a step takes long to stage. */
#include "support/command.h"
#include "support/playing.h"
#include "support/suite.h"

/* Its knob's first value is quick, its second slow, and its third endless. */
#define SLOW_LESSON(words)                                                               \
    "local code = cuda [[__global__ void count(int *out, int n)\n"                       \
    "{ for (int i = 0; i < n; i++) *out += 1; }]]\n"                                     \
    "local function run(gpu, knobs)\n"                                                   \
    "  gpu:launch(code.count, { grid = 1, block = 1 }, gpu:alloc('int', 1), knobs.n)\n"  \
    "end\n"                                                                              \
    "return lesson { title = 'Slow', step { title = 'Count', text = '" words " {n}.',\n" \
    "  run = run, knobs = { n = { 4, 200000, 1000000000 } } } }\n"

#define PROGRESS "million instructions so far"

static Playing playing;

static void open_lesson(void)
{
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing, scratch_file("slow.lua", SLOW_LESSON("Up to")), NONE);
    assert_contains(playing_screen(&playing), "Up to 4.");
}

static void close_lesson(void)
{
    playing_end(&playing);
}

/* Unlike playing_press(), it leaves the work to be done. */
static void tap(uint32_t key)
{
    player_input(playing.player, (Input){key});
}

START_TEST(a_quick_step_shows_no_progress)
{
    tap('o');
    ck_assert(!player_is_moving(playing.player));
    assert_contains(playing_screen(&playing), "optimiser on");
}

START_TEST(a_long_run_shows_progress_and_can_be_cancelled)
{
    tap('K');
    assert_contains(playing_screen(&playing), "Up to 4.");
    assert_contains(playing_screen(&playing), "0.8 " PROGRESS);
    ck_assert(player_tick(playing.player, 0));
    assert_contains(playing_screen(&playing), "0.9 " PROGRESS);
    tap('?'); /* Cancelling drops it. */
    playing_press(&playing, INPUT_ESCAPE);
    assert_contains(playing_screen(&playing), "slow.lua:6: error: this run was cancelled");
    assert_lacks(playing_screen(&playing), "any key closes");
    playing_press(&playing, INPUT_ESCAPE);
    assert_contains(playing_screen(&playing), "Up to 4.");
}

START_TEST(keys_wait_for_the_end_of_the_work)
{
    tap('k');
    tap(INPUT_RIGHT);
    tap(INPUT_RIGHT);
    assert_contains(playing_screen(&playing), PROGRESS);
    player_finish_work(playing.player);
    assert_contains(playing_screen(&playing), "Up to 200,000.");
    assert_contains(playing_screen(&playing), "cycle 2 /");
}

/* The fixture then frees the player in the middle of its job. */
START_TEST(quitting_does_not_wait)
{
    tap('K');
    tap('q');
    ck_assert(player_has_quit(playing.player));
    ck_assert(player_is_moving(playing.player));
}

START_TEST(a_slow_reload_replaces_nothing_until_it_is_done)
{
    playing_press(&playing, 'k');
    assert_contains(playing_screen(&playing), "Up to 200,000.");
    scratch_file("slow.lua", SLOW_LESSON("As far as"));
    player_tick(playing.player, 1000);
    assert_contains(playing_screen(&playing), PROGRESS);
    if (_i == 0) {
        player_finish_work(playing.player);
    } else {
        playing_press(&playing, INPUT_ESCAPE);
        playing_press(&playing, INPUT_ESCAPE);
    }
    assert_contains(playing_screen(&playing), _i == 0 ? "As far as 200,000." : "Up to 200,000.");
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_lesson, close_lesson);
    tcase_add_test(tests, a_quick_step_shows_no_progress);
    tcase_add_test(tests, a_long_run_shows_progress_and_can_be_cancelled);
    tcase_add_test(tests, keys_wait_for_the_end_of_the_work);
    tcase_add_test(tests, quitting_does_not_wait);
    tcase_add_loop_test(tests, a_slow_reload_replaces_nothing_until_it_is_done, 0, 2);
}
