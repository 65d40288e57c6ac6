/* A student's answers and stars stay with their challenges, whatever happens to the lessons. */
#include "lesson/ledger.h"
#include "platform/file.h"
#include "support/command.h"
#include "support/playing.h"
#include "support/suite.h"

#include <unistd.h>

/* All tasks have one starter unless they say otherwise, which makes them hard to tell apart. */
#define PRELUDE                                                                           \
    "local function task(title, n, more)\n"                                               \
    "  more = more or {}\n"                                                               \
    "  local name = more.kernel or 'k'\n"                                                 \
    "  local code = (more.top or '') .. '\\n__global__ void ' .. name\n"                  \
    "    .. '(int *a) { a[threadIdx.x] = %d; }'\n"                                        \
    "  return challenge { title = title, id = more.id, hints = more.hints,\n"             \
    "    text = more.text or 'Set each element of the array to ' .. n .. '.',\n"          \
    "    starter = cuda(code:format(0)), solution = cuda(code:format(n)),\n"              \
    "    run = function(gpu, _, answer)\n"                                                \
    "      gpu:launch(answer[name], { block = 1 }, gpu:alloc('int', 1):named 'a') end,\n" \
    "    expect = function() return { a = { n } } end }\n"                                \
    "end\n"                                                                               \
    "local function page(title) return step { title = title, text = title .. '!' } end\n" \
    "local function pages(n, last)\n"                                                     \
    "  local all = {}\n"                                                                  \
    "  for i = 1, n do all[i] = page('Page ' .. i) end\n"                                 \
    "  all[n + 1] = last\n"                                                               \
    "  return table.unpack(all)\n"                                                        \
    "end\n"

#define TWOS "task('Make twos', 2)"
#define THREES "task('Make threes', 3)"
#define ANSWER "__global__ void k(int *a) { a[0] = 2; } // mine\n"

static Playing playing;

static void enter_scratch_folder(void)
{
    setenv("XDG_STATE_HOME", scratch_path("state"), 1);
    ck_assert_int_eq(chdir(scratch_path("")), 0);
}

/* `steps` may end with another title. */
static void write_lesson(const char *path, const char *steps)
{
    char *folder = path_folder(path);
    char *text = string_format("%sreturn lesson { title = 'Homework', %s }\n", PRELUDE, steps);
    folder_make(folder);
    ck_assert(file_replace(path, text, strlen(text)));
    free(text);
    free(folder);
}

/* Like a new run of warpstep in the same home. */
static void start(const char *name, int step)
{
    playing = (Playing){.progress = progress_open("work")};
    playing.player =
        player_new(&(PlayerOptions){.progress = playing.progress, .work_folder = "work"});
    playing_open(&playing, name, step);
}

static void save_answer(void)
{
    playing_press(&playing, 'e');
    scratch_file(player_file_to_edit(playing.player), ANSWER);
    player_edited(playing.player, NULL);
    player_finish_work(playing.player);
}

static void solve(const char *name, int step)
{
    start(name, step);
    save_answer();
    assert_contains(playing_screen(&playing), "Solved");
    playing_end(&playing);
}

/* Checks that the star and the answer are at that step and at no other; NONE for nowhere. */
static void assert_work_is_at(const char *name, int wanted)
{
    start(name, 0);
    const Outline *outline = &player_position(playing.player).lesson->outline;
    for (int i = 0; i < outline->steps.count; i++) {
        if (!outline->steps.items[i].is_challenge)
            continue;
        ck_assert_int_eq(progress_is_solved(playing.progress, outline->place, i), i == wanted);
        char *path = progress_work_path(playing.progress, outline, i, false);
        ck_assert_int_eq(path_exists(path), i == wanted);
        if (i == wanted)
            ck_assert_str_eq(read_whole(path), ANSWER);
        free(path);
    }
    playing_end(&playing);
}

static void assert_map_has_star(const char *folder, bool has_star)
{
    start(folder, NONE);
    ck_assert_int_eq(strstr(playing_screen(&playing), "★") != NULL, has_star);
    playing_end(&playing);
}

/* The student solves the first step of `before`. */
static const struct {
    const char *before, *after;
    int step;
} edits[] = {
    {TWOS "," THREES, THREES "," TWOS, 1},
    {TWOS "," THREES, "page 'New', task('Make fours', 4)," TWOS "," THREES, 2},
    {TWOS "," THREES, THREES, NONE},
    {TWOS "," THREES, "task('Make fours', 4)," THREES, NONE},
    {"task('Task 1', 2), task('Task 2', 3)", "task('Task 1', 3), task('Task 2', 2)", 1},
    {"task('Task 1', 2), task('Task 2', 3)", "task('Task 1', 3)", NONE},
    {"task('Task 1', 2), task('Task 2', 3)", "task('Task 1', 4), task('Task 2', 3)", NONE},
    {"task('Task', 2), task('Task', 3)", "task('Task', 3), task('Task', 2)", 1},
    {"task('Task', 2), task('Task', 3)", "task('Task', 3)", NONE},
    {"task('Part A', 2), page 'End'", "task('Part B', 3), page 'End'", NONE},
    {"task('Mkae twos', 2, { text = 'Set eahc to 2.', top = '// Strat here.' })," THREES,
     THREES ", task('Make twos', 2, { text = 'Set each to 2.', top = '// Start here.',"
            " hints = { 'Two.' } })",
     1},
    {TWOS, "task('Something else', 2, { text = 'Quite other words.' })", 0},
    {TWOS "," THREES, THREES ", task('Make twos', 2, { top = '#define N 1' })", 1},
    {TWOS "," TWOS, "page 'New'," TWOS "," TWOS, 1},
    {TWOS "," TWOS, TWOS, NONE},
    {TWOS, "task('Make twos', 2, { id = 'a' })", 0},
    {"task('A', 2, { id = 'a' })", THREES ", task('B', 5, { id = 'a', text = 'New.' })", 1},
    {"task('A', 2, { id = 'a' })", "task('A', 2, { id = 'b' })", NONE},
    {TWOS, "pages(69, " TWOS ")", 69},
};

START_TEST(work_follows_its_challenge_through_an_edit)
{
    write_lesson("course/hw1.lua", edits[_i].before);
    solve("course/hw1.lua", 0);
    write_lesson("course/hw1.lua", edits[_i].after);
    assert_work_is_at("course/hw1.lua", edits[_i].step);
    write_lesson("course/hw1.lua", edits[_i].before);
    assert_work_is_at("course/hw1.lua", 0);
}

START_TEST(a_challenge_at_step_700_is_recorded)
{
    write_lesson("course/hw1.lua", "pages(699, " TWOS ")");
    solve("course/hw1.lua", 699);
    assert_map_has_star("course", true);
    assert_work_is_at("course/hw1.lua", 699);
}

START_TEST(the_map_continues_at_the_same_step)
{
    write_lesson("course/hw1.lua", "page 'One', page 'Two', page 'Three'");
    start("course/hw1.lua", 1);
    playing_end(&playing);
    write_lesson("course/hw1.lua", "page 'Zero', page 'Three', page 'One', page 'Two'");
    start("course", NONE);
    assert_contains(playing_screen(&playing), "continue at step 4 of 4");
    playing_end(&playing);
}

START_TEST(an_open_challenge_follows_an_edit)
{
    write_lesson("course/hw1.lua", TWOS "," THREES);
    start("course/hw1.lua", 0);
    save_answer();
    write_lesson("course/hw1.lua", _i ? THREES : THREES "," TWOS);
    player_edited(playing.player, NULL);
    player_finish_work(playing.player);
    ck_assert_int_eq(player_position(playing.player).step, _i ? 0 : 1);
    ck_assert_int_eq(strstr(playing_screen(&playing), "work/") != NULL, !_i);
    playing_end(&playing);
    assert_work_is_at("course/hw1.lua", _i ? NONE : 1);
}

START_TEST(starting_over_says_where_the_answer_went)
{
    write_lesson("course/hw1.lua", TWOS);
    start("course/hw1.lua", 0);
    save_answer();
    playing_press(&playing, 'E');
    player_tick(playing.player, 1000);
    assert_contains(playing_screen(&playing), "Yours is in course-hw1-make-twos-");
    ck_assert_str_eq(read_whole(find_files("work/*.1.cu").items[0]), ANSWER);
    playing_end(&playing);
}

START_TEST(two_courses_keep_their_work_apart)
{
    write_lesson("a/hw1.lua", "page 'Welcome'," TWOS);
    write_lesson("b/hw1.lua", _i ? "page 'Welcome'," TWOS : "page 'Welcome'," THREES);
    solve("a/hw1.lua", 1);
    assert_map_has_star("b", false);
    assert_work_is_at("b/hw1.lua", NONE);
    assert_work_is_at("a/hw1.lua", 1);
    /* Only a true copy takes over from a course that is gone. */
    file_remove("a/hw1.lua");
    assert_work_is_at("b/hw1.lua", _i ? 1 : NONE);
}

START_TEST(a_lesson_is_the_same_by_any_path)
{
    write_lesson("course/hw1.lua", TWOS);
    ck_assert_int_eq(symlink("course", "link"), 0);
    ck_assert_int_eq(symlink("course/hw1.lua", "other.lua"), 0);
    solve("link/../course/hw1.lua", 0);
    assert_map_has_star("link", true);
    assert_work_is_at("other.lua", 0);
    assert_work_is_at(scratch_path("course/hw1.lua"), 0);
}

START_TEST(work_moves_with_its_folder_and_its_file)
{
    write_lesson("course/hw1.lua", TWOS "," THREES);
    solve("course/hw1.lua", 0);
    file_rename("course", "moved");
    assert_map_has_star("moved", true);
    file_rename("moved/hw1.lua", "moved/first.lua");
    write_lesson("moved/first.lua", THREES "," TWOS);
    assert_work_is_at("moved/first.lua", 1);
    /* Another course takes the old name. */
    file_rename("moved", "last-term");
    write_lesson("moved/first.lua", "task('Make fours', 4)");
    if (_i)
        assert_work_is_at("moved/first.lua", NONE);
    assert_work_is_at("last-term/first.lua", 1);
    assert_work_is_at("moved/first.lua", NONE);
}

START_TEST(renumbered_files_keep_their_work)
{
    write_lesson("course/hw1.lua", "page 'Welcome', page 'Rules'," TWOS);
    solve("course/hw1.lua", 2);
    file_rename("course/hw1.lua", "course/hw2.lua");
    write_lesson("course/hw1.lua", "page 'Welcome', page 'Rules'," THREES);
    assert_map_has_star("course", true);
    assert_work_is_at("course/hw1.lua", NONE);
    assert_work_is_at("course/hw2.lua", 2);
}

START_TEST(renumbered_files_may_share_a_challenge)
{
    write_lesson("course/hw1.lua", THREES "," TWOS);
    solve("course/hw1.lua", 1);
    file_rename("course/hw1.lua", "course/hw2.lua");
    write_lesson("course/hw1.lua", THREES ", task('Make fours', 4), title = 'Warming up'");
    assert_map_has_star("course", true);
    assert_work_is_at("course/hw1.lua", NONE);
    assert_work_is_at("course/hw2.lua", 1);
}

START_TEST(an_own_lesson_is_not_the_bundled_one_of_its_name)
{
    write_lesson("threads.lua", TWOS);
    solve("threads.lua", 0);
    start("threads.lua", 0);
    playing_press(&playing, ']');
    assert_contains(playing_screen(&playing), "You have finished");
    ck_assert(!progress_of(playing.progress, "threads").is_started);
    playing_press(&playing, INPUT_ESCAPE);
    assert_contains(playing_screen(&playing), "in no course");
    playing_end(&playing);
    assert_map_has_star(NULL, false);
}

START_TEST(an_answer_is_found_without_any_progress)
{
    write_lesson("course/hw1.lua", TWOS);
    solve("course/hw1.lua", 0);
    ck_assert_int_eq(find_files("work/course-hw1-make-twos-*.cu").count, 1);
    file_remove("state/warpstep/progress");
    assert_work_is_at("course/hw1.lua", 0);
}

START_TEST(a_translation_changes_no_clue)
{
    Diagnostics diagnostics = {0};
    Lesson *english = lesson_load("threads", NULL, &diagnostics);
    Lesson *chinese = lesson_load("threads", "zh", &diagnostics);
    ck_assert_str_eq(chinese->outline.title, english->outline.title);
    for (int i = 0; i < english->steps.count; i++)
        ck_assert_uint_eq(step_clues_hash(&chinese->outline.steps.items[i]),
                          step_clues_hash(&english->outline.steps.items[i]));
    lesson_free(english);
    lesson_free(chinese);
    diagnostics_free(&diagnostics);
}

/* `fields` is a line of format 1, and `folder` its course. */
static void write_format_1(const char *folder, const char *fields)
{
    char *real = folder ? path_resolve(folder) : NULL;
    char *name = real ? string_format("state/warpstep/progress-%08x", ledger_checksum(real))
                      : string_copy("state/warpstep/progress");
    char *text = string_format("warpstep progress 1\n%08x %s\n", ledger_checksum(fields), fields);
    folder_make("state/warpstep");
    folder_make("work");
    scratch_file(name, text);
    free(text);
    free(name);
    free(real);
}

START_TEST(an_old_answer_that_two_courses_shared_goes_to_its_own)
{
    write_lesson("a/hw1.lua", TWOS);
    write_lesson("b/hw1.lua", _i ? THREES : "task('Other', 3, { kernel = 'other' })");
    write_format_1("a", "1 0 0 1 hw1");
    write_format_1("b", "1 0 0 0 hw1");
    scratch_file("work/hw1-1.cu", ANSWER);
    assert_work_is_at("b/hw1.lua", NONE);
    assert_work_is_at("a/hw1.lua", 0);
}

START_TEST(an_old_answer_follows_its_kernel)
{
    write_lesson("a/hw1.lua", "task('Other', 3, { kernel = 'other' })," TWOS);
    write_format_1("a", "1 0 0 1 hw1");
    scratch_file("work/hw1-1.cu", ANSWER);
    assert_work_is_at("a/hw1.lua", 1);
}

START_TEST(an_old_answer_of_an_own_lesson_is_not_the_bundled_one_s)
{
    write_lesson("threads.lua", "pages(6, " TWOS ")");
    write_format_1(NULL, "1 0 6 64 threads");
    scratch_file("work/threads-7.cu", ANSWER);
    assert_work_is_at("threads", NONE);
    start("threads.lua", 6);
    assert_contains(playing_screen(&playing), "Solved");
    playing_end(&playing);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch_folder, NULL);
    tcase_add_loop_test(tests, work_follows_its_challenge_through_an_edit, 0, COUNT_OF(edits));
    tcase_add_test(tests, a_challenge_at_step_700_is_recorded);
    tcase_add_test(tests, the_map_continues_at_the_same_step);
    tcase_add_loop_test(tests, an_open_challenge_follows_an_edit, 0, 2);
    tcase_add_test(tests, starting_over_says_where_the_answer_went);
    tcase_add_loop_test(tests, two_courses_keep_their_work_apart, 0, 2);
    tcase_add_test(tests, a_lesson_is_the_same_by_any_path);
    tcase_add_loop_test(tests, work_moves_with_its_folder_and_its_file, 0, 2);
    tcase_add_test(tests, renumbered_files_keep_their_work);
    tcase_add_test(tests, renumbered_files_may_share_a_challenge);
    tcase_add_test(tests, an_own_lesson_is_not_the_bundled_one_of_its_name);
    tcase_add_test(tests, an_answer_is_found_without_any_progress);
    tcase_add_test(tests, a_translation_changes_no_clue);
    tcase_add_loop_test(tests, an_old_answer_that_two_courses_shared_goes_to_its_own, 0, 2);
    tcase_add_test(tests, an_old_answer_follows_its_kernel);
    tcase_add_test(tests, an_old_answer_of_an_own_lesson_is_not_the_bundled_one_s);
}
