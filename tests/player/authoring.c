/* What the author of a lesson relies on: drawings, reloading, courses and the check's warnings. */
#include "support/command.h"
#include "support/playing.h"
#include "support/suite.h"

#define LESSON(steps)                                                                          \
    "local code = cuda '__global__ void go(int *a) { a[threadIdx.x] += 5; }'\n"                \
    "local function run(gpu, _, answer)\n"                                                     \
    "  gpu:launch((answer or code).go, { block = 4 }, gpu:alloc('int', { 1, 2, 3, 4 })) end\n" \
    "return lesson { title = 'T', " steps " }"

static void open_lesson(Playing *playing, const char *text)
{
    playing_start(playing, (PlayerOptions){0});
    playing_open(playing, scratch_file("own.lua", text), NONE);
}

static const char *play_on(Playing *playing)
{
    playing_press(playing, ' ');
    playing_settle(playing);
    return playing_screen(playing);
}

START_TEST(a_drawing_follows_the_clock_both_ways)
{
    Playing playing;
    open_lesson(
        &playing,
        LESSON("step { title = 'S', run = run, pause { at = 3, text = 'P' },"
               "draw = function(canvas, r, now) canvas:text(0, 0, now.arrays.a[1] .. ' of ' .. "
               "r.arrays.a[1] .. ' at ' .. now.cycle .. '.') end }"));
    assert_contains(playing_screen(&playing), "2 of 7 at 0.");
    assert_contains(play_on(&playing), "2 of 7 at 3.");
    assert_contains(play_on(&playing), "7 of 7 at ");
    playing_press(&playing, INPUT_PAGE_UP);
    assert_contains(playing_screen(&playing), "2 of 7 at 3.");
    playing_end(&playing);
}

START_TEST(a_revealed_figure_waits_for_the_guess)
{
    Playing playing;
    open_lesson(&playing,
                LESSON("predict { title = 'S', ask = 'Which?', answer = 1, reveal = true,"
                       "figure = bars { title = 'Spoiler', columns = { 'x', 'y' }, { 1, 2 } } }"));
    assert_lacks(playing_screen(&playing), "Spoiler");
    assert_contains(play_on(&playing), "Spoiler");
    playing_end(&playing);
}

START_TEST(a_save_that_breaks_a_claim_says_so)
{
    Playing playing;
    open_lesson(&playing, LESSON("step { title = 'S', run = run }"));
    scratch_file("own.lua",
                 LESSON("step { title = 'S', run = run,\n"
                        "claim('it is instant', function(r) return r.cycles == 0 end) }"));
    for (int i = 0; i < 3; i++)
        player_tick(playing.player, 1000);
    assert_contains(playing_screen(&playing), "line 5 does not hold: it is instant");
    playing_end(&playing);
}

START_TEST(a_pause_that_never_comes_gets_a_warning)
{
    Finished check = warpstep(
        "check", scratch_file("own.lua", LESSON("step { title = 'S', run = run,\n"
                                                "pause { at = 'global_load', text = 'A' },\npause "
                                                "{ at = 'barrier', text = 'B' } }")));
    assert_status(check, 0);
    assert_contains(check.err, "own.lua:6: warning: this pause is never shown");
    assert_lacks(check.err, "own.lua:5");
}

START_TEST(a_label_that_points_at_nothing_gets_a_warning)
{
    Finished check = warpstep(
        "check", scratch_file("own.lua", LESSON("step { title = 'S', run = run,"
                                                "point = { bank = 3, label = 'a bank' },"
                                                "pause { at = 1, text = 'A',"
                                                "point = { line = 1, label = 'a line' } } }")));
    assert_status(check, 0);
    assert_contains(check.err, "the label 'a bank' is never shown");
    assert_lacks(check.err, "the label 'a line'");
}

START_TEST(an_array_of_the_run_can_be_expected_whole)
{
    assert_status(
        warpstep("check",
                 scratch_file("own.lua",
                              LESSON("challenge { title = 'S', run = run, starter = code,"
                                     "solution = cuda '__global__ void go(int *a) {}',"
                                     "expect = function(r) return { a = r.inputs.a } end }"))),
        0);
}

START_TEST(a_course_may_hold_machines_and_name_bundled_lessons)
{
    scratch_file("small.lua", "return { base = 'classroom', sms = 1 }");
    scratch_file("own.lua", LESSON("step { title = 'S', run = run, machine = 'small.lua' }"));
    ck_assert_str_eq(warpstep("check", scratch_path(".")).out, "own: 1 step, all fine\n");
    scratch_file("course.lua", "return course { title = 'C', 'own', 'threads' }");
    assert_contains(warpstep("check", scratch_path("."), "--lang=en").out, "fine\nthreads: ");
}

START_TEST(a_talk_may_take_a_lesson_whole)
{
    scratch_file("own.lua", LESSON("step { title = 'A' }, step { title = 'B' }"));
    const char *talk = "return talk { title = 'T', from('own'), from('own', 2) }";
    assert_contains(warpstep("check", scratch_file("both.lua", talk)).out, "3 steps");
}

START_TEST(the_lessons_of_a_talk_share_its_memory)
{
    Text talk = {0};
    text_append(&talk, "return talk { title = 'T'");
    for (char name[] = "a.lua"; name[0] < 'h'; name[0]++) {
        scratch_file(
            name, "hoard = {} for i = 1, 50 do hoard[i] = ('x'):rep(1024):rep(1024) end\n" LESSON(
                      "step { title = 'S', text = function() return hoard and '' end }"));
        text_format(&talk, ", from('%c')", name[0]);
    }
    text_append(&talk, " }");
    assert_contains(warpstep("check", scratch_file("talk.lua", text_string(&talk))).err,
                    "needs more than");
    text_free(&talk);
}

START_TEST(check_takes_every_file_of_a_course_and_each_once)
{
    const char *course = scratch_file("course.lua", "return course { title = 'Ours', 'own' }");
    const char *machine = scratch_file("gpu.lua", "return { base = 't4' }");
    const char *own = scratch_file("own.lua", LESSON("needs = { 'thread' }, step { title = 'S' }"));
    Finished check = warpstep("check", course, machine, own);
    assert_status(check, 0);
    ck_assert_str_eq(check.out, "own: 1 step, all fine\ncourse: 1 lesson, all fine\n"
                                "gpu.lua: 1 machine, all fine\n");
    assert_contains(check.err, "own.lua:4: warning: 'needs' names 'thread'");
    ck_assert_str_eq(warpstep("check", course, "--lang=zh", "--untranslated").out,
                     "msgid \"Ours\"\nmsgstr \"\"\n\n");
    scratch_file("course.zh.po", "msgid \"Ours\"\nmsgstr \"\"\n\n");
    ck_assert_str_eq(warpstep("check", course, "--lang=zh", "--untranslated").out, "");
    assert_contains(warpstep("check", course, "--lang=zh").err, "not translated: Ours");
    scratch_file("gpu.lua", "return { base = 't4', smss = 1 }");
    assert_contains(warpstep("list", course).out, "own");
    assert_contains(warpstep("check", machine).err, "did you mean 'sms'?");
}

START_TEST(a_slip_in_shared_code_is_told_once)
{
    const char *own = scratch_file(
        "own.lua", "local function run(gpu) gpu:launch(cuda 'slip'.go, { block = 1 }) end\n"
                   "return lesson { title = 'T', step { title = 'A', run = run },\n"
                   "  step { title = 'B', run = run } }");
    ck_assert_int_eq(occurrences(warpstep("check", own).err, "error:"), 1);
}

START_TEST(braces_that_belong_to_c_or_to_a_set_stay)
{
    Playing playing;
    open_lesson(&playing, LESSON("step { title = 'S', run = run, text = '`if (x) { cycles++; }`, "
                                 "`{ a, b }`, `{` and {0, 1} in {blocks}' }"));
    assert_contains(playing_screen(&playing), "if (x) { cycles++; }, { a, b }, { and {0, 1} in 1");
    playing_end(&playing);
}

/* Each title is as long as `check` allows, and ends in a mark. */
START_TEST(titles_that_pass_the_check_are_whole_on_the_map)
{
    scratch_file("own.lua", "return lesson { title = ('l'):rep(55) .. '1', step { title = 'S' },"
                            "summary = ('s'):rep(76) .. ' ' .. ('s'):rep(75) .. '2' }");
    scratch_file("course.lua", "return course { title = ('c'):rep(39) .. '3',"
                               "part { title = ('p'):rep(35) .. '4', 'own' } }");
    assert_status(warpstep("check", scratch_path(".")), 0);
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing, scratch_path("."), NONE);
    const char *ends[] = {"ll1", "ss2", "cc3", "pp4"};
    for (int i = 0; i < COUNT_OF(ends); i++)
        assert_contains(playing_screen(&playing), ends[i]);
    playing_end(&playing);
    scratch_file("course.lua", "return course { title = ('c'):rep(41), 'own' }");
    assert_contains(warpstep("check", scratch_path(".")).err, "course.lua:1: error: at 80x24");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_drawing_follows_the_clock_both_ways);
    tcase_add_test(tests, a_revealed_figure_waits_for_the_guess);
    tcase_add_test(tests, a_save_that_breaks_a_claim_says_so);
    tcase_add_test(tests, a_label_that_points_at_nothing_gets_a_warning);
    tcase_add_test(tests, a_pause_that_never_comes_gets_a_warning);
    tcase_add_test(tests, an_array_of_the_run_can_be_expected_whole);
    tcase_add_test(tests, a_course_may_hold_machines_and_name_bundled_lessons);
    tcase_add_test(tests, a_talk_may_take_a_lesson_whole);
    tcase_add_test(tests, the_lessons_of_a_talk_share_its_memory);
    tcase_add_test(tests, check_takes_every_file_of_a_course_and_each_once);
    tcase_add_test(tests, a_slip_in_shared_code_is_told_once);
    tcase_add_test(tests, braces_that_belong_to_c_or_to_a_set_stay);
    tcase_add_test(tests, titles_that_pass_the_check_are_whole_on_the_map);
}
