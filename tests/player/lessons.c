/* Whole lessons: Space alone gets through each. */
#include "base/numbers.h"
#include "base/utf8.h"
#include "support/command.h"
#include "support/playing.h"
#include "support/suite.h"

enum { LONGEST_STRETCH_MS = 8000, MOST_PRESSES = 200 };

START_TEST(space_alone_finishes_a_lesson)
{
    Course *course = bundled_course();
    ck_assert_ptr_nonnull(course);
    const char *id = course->lessons.items[_i].id;
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing, id, NONE);
    ck_assert_int_eq(player_wait_ms(playing.player), NONE);
    for (int presses = 0; !progress_of(playing.progress, id).is_finished; presses++) {
        ck_assert_int_lt(presses, MOST_PRESSES);
        assert_lacks(playing_screen(&playing), "This does not run yet");

        playing_press(&playing, ' ');
        ck_assert_int_le(playing_settle(&playing), LONGEST_STRETCH_MS);
    }
    assert_contains(playing_screen(&playing), "You have finished");
    playing_end(&playing);
    course_free(course);
}

/* Rows with a line number in the gutter. */
static int count_numbered_lines(const char *screen)
{
    enum { GUTTER = 5 };
    int count = 0;
    for (const char *row = screen; (row = strchr(row, '\n'));) {
        row++;
        uint32_t last = 0;
        for (int column = 0; column < GUTTER && *row && *row != '\n'; column++)
            last = utf8_next(&row);
        count += last >= '0' && last <= '9' && (*row == ' ' || *row == '\n');
    }
    return count;
}

START_TEST(the_smallest_screen_names_the_lesson_and_keeps_a_challenges_code)
{
    enum { CODE_LINES = 5 };
    const uint32_t moves[] = {INPUT_RIGHT, INPUT_HOME, 'n', INPUT_END};
    Course *course = bundled_course();
    const CourseEntry *lesson = &course->lessons.items[_i];
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    for (int step = 0; step < lesson->step_count; step++) {
        playing_open(&playing, lesson->id, step);
        const char *screen = playing_screen(&playing);
        ck_assert_msg(string_starts_with(screen + 1, lesson->title), "%s", screen);
        /* A challenge may be about its picture alone. */
        bool shows_code = strstr(screen, "Goals: ") && count_numbered_lines(screen) > 0;
        for (int i = 0; shows_code && i < COUNT_OF(moves); i++) {
            playing_press(&playing, moves[i]);
            screen = playing_screen(&playing);
            ck_assert_msg(count_numbered_lines(screen) >= CODE_LINES, "%s", screen);
        }
    }
    playing_end(&playing);
    course_free(course);
}

static void assert_lacks_all(const char *screen, const char *const *terms)
{
    for (; *terms; terms++)
        assert_lacks(screen, *terms);
}

/* In every cycle of its first steps, and in its answer to "why?". */
START_TEST(the_course_opens_with_no_term_that_it_has_not_taught)
{
    enum { MOST_CYCLES = 60 };
    static const char *const terms[] = {"warp",   "Warp",        "lane",      "Lane",
                                        "sector", "instruction", "optimiser", ".s32",
                                        ".u32",   "SM",          "L1",        NULL};
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing, "first-kernel", _i);
    assert_lacks_all(playing_screen(&playing), terms);
    playing_press(&playing, ' ');
    playing_settle(&playing);
    playing_press(&playing, 'w');
    for (int cycle = 0; cycle < MOST_CYCLES; cycle++) {
        assert_lacks_all(playing_screen(&playing), terms);
        playing_press(&playing, INPUT_RIGHT);
    }
    playing_end(&playing);
}

/* On an H100, a launch outlasts its warps, since its stores must arrive. */
START_TEST(a_launch_ends_with_the_figures_that_profile_gives)
{
    char *path = "tests/player/samples/column.cu";
    const char *report = strstr(warpstep("profile", path).out, "  Cycles ");
    ck_assert_ptr_nonnull(report);
    long busy = strtol(report + strlen("  Cycles "), NULL, 10);
    long rest = strtol(strchr(report, ',') + 1, NULL, 10);
    char *figures = string_format("%ld of its %s cycles", busy, format_count(busy + rest).text);

    Playing playing;
    Diagnostics diagnostics = {0};
    playing_start(&playing, (PlayerOptions){0});
    options_parse(&playing.options, 1, &path, &diagnostics);
    ProgramBuilder builder = program_builder(&playing.options);
    ck_assert(player_open_program(playing.player, &builder, &diagnostics));
    playing_settle(&playing);
    playing_press(&playing, INPUT_ENTER);
    assert_contains(playing_screen(&playing), figures);
    free(figures);
    diagnostics_free(&diagnostics);
    playing_end(&playing);
}

START_TEST(the_longest_titles_share_the_header)
{
    const char *path = scratch_file(
        "long.lua", "return lesson { title = ('lesson '):rep(7) .. 'is long',\n"
                    "  step { title = ('step '):rep(10) .. 'is too', text = 'Words.' } }\n");
    assert_status(warpstep("check", path), 0);
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing, path, NONE);
    assert_contains(playing_screen(&playing), " lesson lesson");
    assert_contains(playing_screen(&playing), "…  1/1  step step");
    assert_contains(playing_screen(&playing), "step is too");
    playing_end(&playing);
}

START_TEST(a_sixth_line_of_prose_does_not_fit)
{
    Stage stage = {.racer_count = 1, .text = "1", .after = "1\n2\n3\n4\n5"};
    ck_assert_ptr_null(stage_overflow(&stage));
    stage.after = "1\n2\n3\n4\n5\n6";
    assert_contains(stage_overflow(&stage), "5 lines");
}

START_TEST(different_clocks_race_in_real_time)
{
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing, "tests/player/samples/clocks.lua", NONE);
    playing_press(&playing, ' ');
    playing_settle(&playing);
    assert_contains(playing_screen(&playing), "B is 4× faster");
    assert_lacks(playing_screen(&playing), "cycles");
    playing_end(&playing);
}

/* The screen after one press of Space. Steps count from 1. */
static const char *first_stop(Playing *playing, const char *id, int step)
{
    playing_open(playing, id, step - 1);
    playing_press(playing, ' ');
    playing_settle(playing);
    return playing_screen(playing);
}

static const struct {
    const char *id;
    int step;
    const char *text;
} sights[] = {
    {"multi-gpu", 2, "✗  4"},                    /* The line that faults. */
    {"multi-gpu", 3, "Now in B: 64 MiB"},        /* On a row that the story spares. */
    {"streams", 3, "Now in B: 64 KiB"},          /* What sets B apart from A. */
    {"streams", 8, "The run is over, after 6,"}, /* In the time bar's unit. */
    {"scheduling", 7, "█╌╌╌█╌╌╌█"},              /* A warp that issues in one cycle of four. */
    {"local-memory", 4, "It is about a tie"},    /* As its answer says. */
};

START_TEST(the_smallest_screen_tells_what_matters)
{
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    assert_contains(first_stop(&playing, sights[_i].id, sights[_i].step), sights[_i].text);
    playing_end(&playing);
}

START_TEST(a_fault_earns_no_tick)
{
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    first_stop(&playing, "multi-gpu", 2);
    player_resize(playing.player, 120, 50);
    assert_contains(playing_screen(&playing), "✗ 2 ns");
    playing_end(&playing);
}

START_TEST(a_large_projector_gets_values_in_big_digits)
{
    Finished export = warpstep("export", "first-kernel", "--step=1", "--format=text", "--present",
                               "--size=160x48");
    assert_contains(export.out, "▄█▄ █▄█ █▄█");
    assert_lacks(export.out, " 800");
    export = warpstep("export", "bank-conflicts", "--step=3", "--format=text", "--present",
                      "--size=160x48");
    assert_contains(export.out, "█      of      ");
}

START_TEST(no_big_number_stands_above_a_question)
{
    Playing playing;
    playing_start(&playing, (PlayerOptions){.presenting = true});
    playing_open(&playing, "assets/templates/lesson.lua", 1);
    assert_contains(playing_screen(&playing), "What do you expect?");
    assert_lacks(playing_screen(&playing), "▄▄");
    playing_end(&playing);
}

/* A cube of 8 GPUs has 16 links, and a mesh of 4 has 6. */
START_TEST(the_smallest_screen_shows_every_nvlink)
{
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    int arcs = 0;
    for (const char *at = first_stop(&playing, "multi-gpu", 5 + _i); (at = strstr(at, "╰")); at++)
        arcs++;
    ck_assert_int_eq(arcs, _i == 0 ? 16 : 6);
    playing_end(&playing);
}

START_TEST(the_sanitizer_runs_unasked_only_where_that_is_cheap_and_harmless)
{
    static const struct {
        const char *before;
        bool is_checked;
    } cases[] = {
        {"fill(32);", true},
        {"fill(65);", false},
        {"for (volatile int i = 0; i < 1000000; i++) {}", true},
        {"if (count == 9) fopen(\"none\", \"r\");", false},
        {"if (count == 9) getenv(\"COUNT\");", false},
    };
    char *code = string_format(
        "__global__ void k(int *p) { *p = threadIdx.x; }\n"
        "void fill(int mib) { char *p = new char[mib << 20];"
        "                     for (int i = 0; i < mib << 4; i++) p[i << 16] = 1; }\n"
        "int main(int count, char **) { %s int *p; cudaMalloc(&p, 4); k<<<1, 64>>>(p); }",
        cases[_i].before);
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing, scratch_file("racy.cu", code), NONE);
    free(code);
    ck_assert_int_eq(occurrences(playing_screen(&playing), "sanitizer finds"),
                     cases[_i].is_checked);
    playing_end(&playing);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_fault_earns_no_tick);
    Course *course = bundled_course();
    tcase_add_loop_test(tests, space_alone_finishes_a_lesson, 0,
                        course ? course->lessons.count : 1);
    tcase_add_loop_test(tests, the_smallest_screen_tells_what_matters, 0, COUNT_OF(sights));
    tcase_add_loop_test(tests, the_smallest_screen_shows_every_nvlink, 0, 2);
    tcase_add_loop_test(tests, the_smallest_screen_names_the_lesson_and_keeps_a_challenges_code, 0,
                        course ? course->lessons.count : 1);
    tcase_add_loop_test(tests, the_course_opens_with_no_term_that_it_has_not_taught, 0, 6);
    tcase_add_test(tests, a_launch_ends_with_the_figures_that_profile_gives);
    tcase_add_test(tests, the_longest_titles_share_the_header);
    tcase_add_test(tests, a_large_projector_gets_values_in_big_digits);
    tcase_add_test(tests, no_big_number_stands_above_a_question);
    tcase_add_test(tests, different_clocks_race_in_real_time);
    tcase_add_loop_test(tests, the_sanitizer_runs_unasked_only_where_that_is_cheap_and_harmless, 0,
                        5);
    tcase_add_test(tests, a_sixth_line_of_prose_does_not_fit);
    if (course)
        course_free(course);
}
