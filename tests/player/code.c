/* The code is on screen: under every question, and all through every race. */
#include "base/short_string.h"
#include "lesson/lesson.h"
#include "support/command.h"
#include "support/playing.h"
#include "support/suite.h"

static const struct {
    int width, height;
} sizes[] = {{80, 24}, {120, 35}, {200, 50}};

/* Whether a row has the racer's letter in the gutter. */
static bool shows_row_of(const char *screen, char racer)
{
    ShortString gutter = short_format(" %c  ", racer);
    /* In a title, the letter is followed by the racer's label. */
    for (const char *at = screen; (at = strstr(at, gutter.text)); at++)
        if (!string_starts_with(at - strlen("─"), "─") && strchr(" 0123456789", at[4]))
            return true;
    return false;
}

static void assert_shows_difference(Playing *playing)
{
    const char *screen = playing_screen(playing);
    /* One racer may only do more than the other. */
    ck_assert_msg(shows_row_of(screen, 'A') || shows_row_of(screen, 'B'), "%s", screen);
}

static void assert_shows_kernel(Playing *playing, const Stage *stage)
{
    enum { BYTES_COMPARED = 20 };
    const Program *program = system_options(history_system(stage->racers[0].history))->program;
    const char *screen = playing_screen(playing);
    const Source *source = program->sources.items[0];
    for (int line = 1; line <= source_line_count(source); line++) {
        int length;
        const char *text = source_line(source, line, &length);
        int indentation = (int)strspn(text, " ");
        ShortString start =
            short_format("%.*s", MINIMUM(length - indentation, BYTES_COMPARED), text + indentation);
        if (indentation > 0 && length > indentation + 3 && strstr(screen, start.text))
            return;
    }
    ck_abort_msg("%s", screen);
}

static void assert_shows_calls(Playing *playing)
{
    const char *calls = strstr(playing_screen(playing), "Host calls");
    ck_assert_ptr_nonnull(calls);
    assert_contains(calls, ");");
}

static void check_step(Playing *playing, const char *id, int step, const Stage *stage)
{
    bool is_race = stage->racer_count > 1;
    if (!is_race && !(stage->question.ask && stage->views.count > 0))
        return;
    playing_open(playing, id, step);
    for (int i = COUNT_OF(sizes) - 1; i >= 0; i--) {
        player_resize(playing->player, sizes[i].width, sizes[i].height);
        if (is_race)
            assert_shows_difference(playing);
        else if (stage->main_view && stage->main_view->steps_by_event)
            assert_shows_calls(playing);
        else
            assert_shows_kernel(playing, stage);
    }
    if (!is_race)
        return;
    playing_press(playing, ' ');
    assert_shows_difference(playing);
    playing_press(playing, INPUT_END);
    for (int i = COUNT_OF(sizes) - 1; i >= 0; i--) {
        player_resize(playing->player, sizes[i].width, sizes[i].height);
        assert_shows_difference(playing);
    }
}

static void check_lesson(const char *id, PlayerOptions options)
{
    Diagnostics diagnostics = {0};
    Lesson *lesson = lesson_load(id, NULL, &diagnostics);
    Playing playing;
    playing_start(&playing, options);
    for (int step = 0; step < lesson->steps.count; step++) {
        Stage *stage = lesson_stage(lesson, step, &(StageOptions){0}, &diagnostics);
        check_step(&playing, id, step, stage);
        stage_free(stage);
    }
    playing_end(&playing);
    lesson_free(lesson);
    diagnostics_free(&diagnostics);
}

START_TEST(every_race_and_question_shows_its_code)
{
    Course *course = bundled_course();
    check_lesson(course->lessons.items[_i].id, (PlayerOptions){0});
    course_free(course);
}

START_TEST(so_does_a_talk)
{
    check_lesson(_i == 0 ? "bank-conflicts" : "coalescing", (PlayerOptions){.presenting = true});
}

static const char race[] =
    "local code = cuda [[\n"
    "__device__ int twice(int x) { return x * FACTOR; }\n"
    "__global__ void unused(int *p) { *p = FACTOR; }\n"
    "__global__ void k(int *p, int n)\n{\n    p[threadIdx.x] += twice(n);\n}\n]]\n"
    "local function runner(t)\n"
    "  return { label = 'one', machine = t.machine, run = function(gpu)\n"
    "    gpu:launch(code:with { FACTOR = t.factor or 2 }.k, { block = t.block or 32 },\n"
    "               gpu:alloc('int', t.data or { 1, 2, 3, 4 }), t.n or 5) end }\n"
    "end\n"
    "return lesson { title = 'Race', compare { title = 'Race', show = { 'progress' },\n"
    "  a = runner { block = 4 }, b = runner { block = 4, %s } } }\n";

static const struct {
    const char *change, *first, *second;
} changes[] = {
    {"factor = 3", "A   1  __device__ int twice(int x) { return x * 2; }", "return x * 3; }"},
    {"n = 7", "A      k<<<1, 4>>>(p, /* n */ 5);", "B      k<<<1, 4>>>(p, /* n */ 7);"},
    {"block = 2", "A      k<<<1, 4>>>", "B      k<<<1, 2>>>"},
    {"data = { 4, 3, 2, 1 }", "A      p = {1, 2, 3, 4}", "B      p = {4, 3, 2, 1}"},
    {"machine = { base = 'classroom', sms = 1 }", "A      2 SMs\n", "B      1 SM\n"},
};

START_TEST(each_kind_of_difference_is_found)
{
    char *lesson = string_format(race, changes[_i].change);
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing, scratch_file("race.lua", lesson), NONE);
    assert_contains(playing_screen(&playing), changes[_i].first);
    assert_contains(playing_screen(&playing), changes[_i].second);
    assert_lacks(playing_screen(&playing), "unused");
    free(lesson);
    playing_end(&playing);
}

/* Opens a lesson of one step, whose kernel has a long line with a bank conflict. */
static void open_step(Playing *playing, const char *fields)
{
    char *lesson = string_format(
        "local code = cuda [[\n__global__ void k(int *p)\n{\n    __shared__ int tile[1024];\n"
        "    tile[threadIdx.x * 32] = threadIdx.x + threadIdx.y + 1234567;\n"
        "    p[0] = 1;\n}\n]]\n"
        "return lesson { title = 'L', step { title = 'S', text = 'Words.', %s,\n"
        "  run = function(gpu) gpu:launch(code.k, { block = 32 }, gpu:alloc('int', 32)) end } }\n",
        fields);
    playing_start(playing, (PlayerOptions){0});
    playing_open(playing, scratch_file("step.lua", lesson), NONE);
    free(lesson);
}

START_TEST(the_header_names_the_changes_to_a_machine)
{
    Playing playing;
    open_step(&playing, "machine = { base = 'classroom', sms = 1, dram = { latency = 20 },"
                        "  l2 = { ways = 4 }, clock_mhz = 50, pcie = { generation = 3 } }");
    assert_contains(playing_screen(&playing),
                    "classroom · 1 SM · DRAM 20 cycles · 50 MHz · PCIe 3 +1");
    playing_press(&playing, 'u');
    assert_contains(playing_screen(&playing), "l2.ways = 4");
    assert_contains(playing_screen(&playing), "classroom: 8");
    playing_end(&playing);
}

START_TEST(a_cost_never_cuts_its_line)
{
    Playing playing;
    open_step(&playing, "show = { 'source' }");
    playing_press(&playing, INPUT_END);
    const char *screen = playing_screen(&playing);
    assert_contains(screen, "+ 1234567;\n");
    assert_contains(screen, "line 4: 32 passes, ideal 1");
    assert_contains(screen, " 2  {\n");
    assert_lacks(screen, "instruction");
    playing_end(&playing);
}

START_TEST(a_question_about_a_figure_keeps_the_code_back)
{
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing, "profiling", 3);
    player_resize(playing.player, 200, 50);
    assert_contains(playing_screen(&playing), "The profile of an unknown kernel");
    assert_lacks(playing_screen(&playing), "__global__");
    playing_end(&playing);
}

START_TEST(only_the_tokens_that_differ_are_marked)
{
    ListingLine lines[] = {{.text = "tile[y][x] = b[y * n + column];"},
                           {.text = "tile[y + i][x] = b[y * m + column];"}};
    Arena arena = {0};
    const Difference *difference = difference_between(
        (Listing){.items = lines, .count = 1}, (Listing){.items = lines + 1, .count = 1}, &arena);
    ck_assert_int_eq(difference->rows.count, 2);
    Text marked = {0};
    array_each (row, &difference->rows)
        for (int i = 0; row->line.text[i]; i++)
            if (row->marks[i])
                text_append_bytes(&marked, row->line.text + i, 1);
    ck_assert_str_eq(text_string(&marked), "n+ im");
    text_free(&marked);
    arena_free(&arena);
}

START_TEST(rewritten_kernels_stand_side_by_side_where_there_is_room)
{
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing, "matmul", 6);
    player_resize(playing.player, 200, 50);
    const char *row = strstr(playing_screen(&playing), "void naive(");
    ck_assert_ptr_nonnull(row);
    assert_contains(short_format("%.*s", (int)strcspn(row, "\n"), row).text, "void tiled(");
    playing_end(&playing);
}

START_TEST(a_fault_is_told_once)
{
    Playing playing;
    playing_start(&playing, (PlayerOptions){0});
    playing_open(&playing,
                 scratch_file("past.cu",
                              "#include <cstdio>\n"
                              "__global__ void k(int *p) { p[threadIdx.x] = 1; }\n"
                              "int main() { int *p; cudaMalloc(&p, 8); k<<<1, 3>>>(p); }"),
                 NONE);
    player_resize(playing.player, 120, 35);
    ck_assert_int_eq(occurrences(playing_screen(&playing), "at index 2"), 1);
    playing_end(&playing);
}

START_TEST(a_profile_never_cuts_a_line_for_its_remark)
{
    const char *path =
        scratch_file("long.cu", "__global__ void k(int *p)\n{\n"
                                "    p[threadIdx.x * 32] = threadIdx.x + threadIdx.y + 123456;\n}\n"
                                "int main() { int *p; cudaMalloc(&p, 4096); k<<<1, 32>>>(p); }");
    const char *report = warpstep("profile", path).out;
    assert_contains(report, "+ 123456;\n");
    assert_contains(report, " 8× sectors\n");
}

START_TEST(lines_out_of_sight_are_marked)
{
    Finished export =
        warpstep("export", "bank-conflicts", "--step=2", "--format=text", "--size=80x24");
    assert_contains(export.out, "\n▴ ");
}

START_TEST(a_drawing_grows_with_the_window)
{
    Finished small =
        warpstep("export", "texture-memory", "--step=5", "--format=text", "--size=80x24");
    assert_contains(small.out, "A A A A B B B B");
    Finished large =
        warpstep("export", "texture-memory", "--step=5", "--format=text", "--size=200x50");
    assert_contains(large.out, "A    A    A    A    B    B");
    assert_contains(large.out, "An ordinary array");
}

void add_tests(TCase *tests)
{
    Course *course = bundled_course();
    tcase_add_loop_test(tests, every_race_and_question_shows_its_code, 0,
                        course ? course->lessons.count : 1);
    tcase_add_loop_test(tests, so_does_a_talk, 0, 2);
    tcase_add_loop_test(tests, each_kind_of_difference_is_found, 0, COUNT_OF(changes));
    tcase_add_test(tests, the_header_names_the_changes_to_a_machine);
    tcase_add_test(tests, a_cost_never_cuts_its_line);
    tcase_add_test(tests, a_question_about_a_figure_keeps_the_code_back);
    tcase_add_test(tests, only_the_tokens_that_differ_are_marked);
    tcase_add_test(tests, rewritten_kernels_stand_side_by_side_where_there_is_room);
    tcase_add_test(tests, a_fault_is_told_once);
    tcase_add_test(tests, a_profile_never_cuts_a_line_for_its_remark);
    tcase_add_test(tests, lines_out_of_sight_are_marked);
    tcase_add_test(tests, a_drawing_grows_with_the_window);
    if (course)
        course_free(course);
}
